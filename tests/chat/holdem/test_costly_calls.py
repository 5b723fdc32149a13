"""A player sees what their calls cost, and what they were worth where the cards may be seen."""

import re
from types import SimpleNamespace

from bot.games.holdem.commands import costly_calls
from bot.games.holdem.store import hands
from bot.poker.holdem.analysis.calls import Verdict
from bot.poker.holdem.betting import CALL
from bot.poker.holdem.hand import Deal
from tests.poker.holdem.test_calls import cards, open_calls, played
from tests.support.simcord_room.night import Night

BOARD = cards("2c 7d 9h Js 3s")


def deal_always(monkeypatch, *holes):
    """Deals these cards in every hand, from the button's left. Stored hands get them too."""
    dealt = Deal(tuple(map(cards, holes)), BOARD)
    for module in ("bot.poker.holdem.event.dealing", "bot.games.holdem.store.hands"):
        monkeypatch.setattr(f"{module}.deal", lambda *_, **__: dealt)
    # The hands that are replayed with these cards must stay out of the cache that tests share.
    monkeypatch.setattr(hands, "unpack", hands._replay)


async def all_that_is_said(night, member):
    review = await member.press(night.table, "Review")
    story = await member.choose(review, "Read a hand", "Hand 1")
    listed = await member.press(await member.press(night.table, "Review"), "Costliest calls")
    menus = [[option.label for option in menu.options] for menu in listed.menus]
    return story.text, listed.text, menus


async def test_hidden_cards_change_nothing_until_they_are_opened(
    room, ann, bob, cy, boss, monkeypatch
):
    deal_always(monkeypatch, "Ks Kd", "As Ad", "Qs Qd")
    night = await Night(room, ann, bob, cy).start()
    reader = await night.move("Call")
    for move in ("Call", "Check", "Check", "Check", "Check", "Bet ", "Fold", "Call"):
        await night.move(move)
    for move in ("Check", "Check"):
        await night.move(move)
    await night.wait(8)
    await night.ask_for(boss, "End game", "Yes")

    said = story, listed, menus = await all_that_is_said(night, reader)
    assert "Cy called 20\n> You needed to win 40% of the pot.\n" in story
    assert re.search(r"of the pot\. In hindsight, you had 4\.5% against \w+\.", story)
    assert "Calls judged: 1 of 2" in listed and "no verdict" in listed
    assert "on the turn" in listed and "before the flop" not in listed and len(menus[0]) == 1
    for hidden in ("4h 5c", "Qh Qc"):
        deal_always(monkeypatch, "Ks Kd", hidden, "Qs Qd")
        assert await all_that_is_said(night, reader) == said

    deal_always(monkeypatch, "Ks Kd", "As Ad", "Qs Qd")
    question = await boss.press(await boss.slash("verify", hand=1), "Open the cards")
    await boss.press(question, "Yes")
    story, listed, _ = await all_that_is_said(night, reader)
    assert story.count("In hindsight") == 2 and "Calls judged: 2 of 2" in listed
    assert "called 20 before the flop**\nYou needed 40%, and had 17.8%." in listed
    assert "for the players" in (await boss.press_id(night.table, "holdem-calls:1")).text


async def test_someone_alone_and_still_seated_sees_which_calls_were_too_dear(
    room, ann, monkeypatch
):
    def against_aces(*_):
        holes = [cards("As Ad"), cards("As Ad")]
        holes[own_position] = cards("4h 5c")
        return Deal(tuple(holes), BOARD)

    night = await Night(room, ann).start(form="drop-in", computers=1)
    own_position = night.hand.entries.index(night.stored().entrant_of(ann.player).entry)
    monkeypatch.setattr(hands, "deal", against_aces)
    monkeypatch.setattr(hands, "unpack", hands._replay)
    while night.stored().hands < 2:
        await night.wait(2.1)
        if night.to_act and night.stored().hands < 2:
            await night.move("Call", "Check")

    seat = await night.press(ann, "Last hand")
    assert "In hindsight, you had" in seat.text
    seat = await night.press(ann, "Back", "More…")
    listed = await ann.press(await ann.press(seat, "Review"), "Costliest calls")
    assert listed.private and "hindsight" in listed.embed.footer.text
    figures = re.findall(r"You needed ([\d.]+)%, and had ([\d.]+)%", listed.text)
    shortfalls = [float(price) - float(equity) for price, equity in figures]
    assert shortfalls == sorted(shortfalls, reverse=True) and shortfalls[-1] > 0
    story = await ann.choose(listed, "Read a hand", "Hand 1")
    price, equity = figures[0]
    assert f"win {price}% of the pot. In hindsight, you had {equity}% against 🤖" in story.text
    assert night.stored().is_on and night.stored().entrant_of(ann.player).is_in


async def test_a_turn_with_no_clock_does_not_push_a_review_off_the_screen(room, ann):
    night = await Night(room, ann).start(form="drop-in", computers=1)
    while night.stored().hands < 2 or not night.to_act:
        await night.wait(2.1)
        if night.to_act and night.stored().hands < 2:
            await night.move("Call", "Check")
    review = await ann.press(await night.press(ann, "More…"), "Review")
    await night.wait(30)
    assert ann.sees()[-1].id == review.id


async def test_a_call_in_a_hand_that_is_still_being_played_is_left_out(room, ann, bob):
    night = await Night(room, ann, bob).start()
    await night.move("Fold")
    await night.wait(6)
    caller = await night.move("Call")
    assert "made no call" in (await caller.press_id(night.table, "holdem-calls:1")).text


async def test_only_so_many_estimates_are_counted_exactly():
    [call] = open_calls(played((100, 100), ["As Ad", "Ks Kd"], [CALL]), 1)
    jobs = []

    async def run_apart(_, to_count):
        jobs.append(to_count)
        return [Verdict(call, 0)]

    estimates = [Verdict(call, 0, is_exact=False)] * 100
    listed = await costly_calls._costliest(SimpleNamespace(run_apart=run_apart), estimates)
    assert (len(listed), len(jobs)) == (6, 20)


def test_batches_hold_every_hand_once():
    batches = hands.PastHands(list("abcde"), b"", 0).in_batches(2)
    assert ["".join(batch.stored) for batch in batches] == ["ab", "cd", "e"]
