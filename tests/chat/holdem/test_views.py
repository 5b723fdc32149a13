"""What the views say, with no Discord at all."""

import random
from dataclasses import replace

import pytest

from bot.chat.routes.payload import Payload
from bot.games.holdem.store import exports
from bot.games.holdem.store.hooks import TournamentDetails
from bot.games.holdem.store.rows import Field
from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views import overlays, scenes
from bot.games.holdem.views.forms.catalog import view_of
from bot.poker.hand import Player
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD
from bot.poker.holdem.entrant import CHECK_OR_FOLD
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO, TOURNAMENT
from bot.poker.holdem.hand import Deal, PastHand, deal
from tests.poker.holdem.events import (
    MANAGER,
    PEOPLE,
    all_call,
    any_step,
    lobby,
    move,
    next_hand,
    rigged,
    started,
    table,
)
from tests.poker.holdem.play import any_move
from tests.support.standin.shapes import too_big


def showing(event):
    field = Field([each.number for each in event.tables], [seat.chips for seat in event.seated])
    running_out = (at for at in event.tables if at.phase == "runout")
    equity = {at.number: dict.fromkeys(at.hand.shown, 0.25) for at in running_out}
    night = TournamentDetails("*" * 30, is_friendly=False)
    return Snapshot(event, field, night, {}, equity)


def seen_by(event, user_id, watching=None):
    scene = scenes.scene(showing(event), 9)
    views = scene.public, scene.private(user_id, watching)
    return [(view.render(), view.moment, view.lag, view.turn) for view in views]


def with_other_secrets(event, reader):
    """Other cards and other moves in advance, wherever the reader cannot see them."""
    at = table(event)
    hand, other = at.hand, deal(b"other", 1, 1, len(at.hand.entries))
    known = {*hand.shown, *(n for n, entry in enumerate(hand.entries) if entry == reader)}
    holes = tuple((hand.cards if n in known else other).holes[n] for n in range(len(other.holes)))
    board = at.view(None).board
    at = replace(at, hand=replace(hand, cards=Deal(holes, board + other.board[len(board) :])))
    for seat in (seat for seat in at.seats if seat.entry != reader):
        at = at.with_seat(replace(seat, advance=CHECK_OR_FOLD))
    return event.with_table(at)


@pytest.mark.parametrize("form", [SIT_AND_GO, DROP_IN, TOURNAMENT])
@pytest.mark.parametrize("players", [2, 3, 6, 9])
def test_nothing_that_one_player_sees_changes_with_anothers_secrets(form, players):
    chance, event = random.Random(players), started(players, form)
    while True:
        for seat in table(event).seats:
            changed, user_id = with_other_secrets(event, seat.entry), seat.player.user_id
            assert changed != event and seen_by(changed, user_id) == seen_by(event, user_id)
        assert seen_by(with_other_secrets(event, None), 500, 1) == seen_by(event, 500, 1)
        if not table(event).to_act:
            break
        event = move(event, any_move(chance, table(event).hand.betting))


def fits(reply):
    body = Payload(reply).to_send()
    embeds, rows = [each.to_dict() for each in body["embeds"]], body["view"].to_components()
    alt_text = reply.picture.alt_text if reply.picture else ""
    shown = {"content": body["content"], "embeds": embeds, "components": rows}
    return not too_big(shown) and len(alt_text) <= 1024


@pytest.mark.parametrize("form", [DROP_IN, TOURNAMENT])
async def test_every_message_fits_with_90_awkward_names(form):
    event = lobby(0, form, chips=50_000)
    for user_id in range(100, 190):
        event = event.join(Player(user_id, 9, "ש" + "*" * 31), 5, 0)
    moments = [event]
    event = event.start(MANAGER, 5, 0)
    for each in event.seated:  # so that each all-in makes a side pot
        event = event.with_entrant(replace(each, chips=50_000 - each.entry))
    while event.is_on and len(moments) < 30:
        for at in event.tables:
            while at.to_act:
                shove = amounts.all_in(at.hand.betting) if at.last_hand else None
                at = at.move(shove or CALL, at.since)
            event = event.with_table(at)
        moments.append(event := event.at(event.deadline))
    for moment in [*moments, event.end_early(event.since)]:
        scene, view = scenes.scene(showing(moment), 9), view_of(showing(moment))
        assert fits(scene.public.render()) and fits(scene.private(1, 1).render())
        own = scene.private(100, None).render()
        opened = (
            overlays.more(view, MANAGER),
            overlays.players(view, 1),
            overlays.whom_to_remove(moment),
        )
        assert fits(own) and all(fits(overlay.over(own)) for overlay in opened)


def mostly_folds(chance, betting):
    return FOLD if chance.random() < 0.6 else any_move(chance, betting)


@pytest.mark.parametrize("choose", [any_move, mostly_folds])
@pytest.mark.parametrize(("form", "size"), [(SIT_AND_GO, 7), (DROP_IN, 8), (TOURNAMENT, 11)])
async def test_every_moment_of_random_play_can_be_shown_and_exported(form, size, choose):
    chance, people, now = random.Random(1), PEOPLE[: size + 2], 0
    event = started(size, form, seed=chance.randbytes(32), reentries=1)
    for steps in range(400):
        event, now = any_step(chance, event, now, people, choose)
        event = event.end_early(now) if steps == 399 else event
        scene, view = scenes.scene(showing(event), 9), view_of(showing(event))
        reader = scene.private(chance.choice(people).user_id, chance.choice([None, 1, 2]))
        assert fits(scene.public.render()) and fits(reader.render())
        for at in (at for at in event.tables if at.phase == "result"):
            assert fits(overlays.last_hand(view, at.view(None), at.view(None).known, []).instead)
            [text] = exports.for_trackers(event, [PastHand(at.hand, 1, 0)], at.hand.entries[0])
            assert " collected " in text


def test_a_hand_with_no_small_blind_where_all_fold_has_a_winner():
    event, (_, big_blind, winner, _) = rigged(500, 500, 500, 500)
    event = next_hand(all_call(event.leave(big_blind, 0)))
    event = move(event, FOLD, FOLD)
    said = "You won, but nobody else had put in a chip."
    assert seen_by(event, winner.user_id)[1][0].text == f"Hand 2: **{said}**"
    assert said in seen_by(next_hand(event), winner.user_id)[1][0].embed.description


def test_a_showdown_says_what_decided_it():
    event, (winner, _) = rigged(500, 500)
    assert (
        "The pair decides: aces beat kings."
        in seen_by(all_call(event), winner.user_id)[1][0].embed.description
    )
