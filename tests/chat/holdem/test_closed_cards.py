"""Nobody can get at a folded card until the cards are open."""

import re

import pytest

from bot.poker.cards import spell, symbols
from tests.support.simcord_room.night import Night


@pytest.fixture
def boss(room):
    return room.join("Boss", manager=True)


async def played(room, members, boss, **options):
    """One hand in which each chooses a move, and two fold."""
    night = await Night(room, *members).start(**options)
    for move in ("Raise to 40", "Call", "Call", "Bet ", "Fold", "Fold"):
        await night.move(move)
    night.first, night.seed = night.hand, night.stored().seed
    await night.ask_for(boss, "End game", "Yes")
    return night


async def all_that_they_can_get(room, night, member):
    proof, review = await member.slash("verify", hand=1), await member.press(night.table, "Review")
    texts = [proof.text, (await member.slash("history")).text]
    texts += [(await member.choose(review, "Read a hand", "Hand 1")).text] if review.menus else []
    with room.env.time_context():
        texts += [(await file.read()).decode() for file in proof.message.attachments]
    return " ".join(texts)


def holes_in(text, night):
    """The entries whose cards are there, however they are spelt."""
    spellings = [(symbols(h), spell(h), spell(h).replace(" ", "")) for h in night.first.cards.holes]
    pairs = zip(night.first.entries, spellings, strict=True)
    return {entry for entry, ways in pairs if any(way in text for way in ways)}


async def test_each_sees_only_their_own_and_a_manager_no_more(room, ann, bob, cy, boss, pokerbot):
    night = await played(room, [ann, bob, cy], boss)
    for member, own in ((ann, {1}), (bob, {2}), (cy, {3}), (boss, set())):
        text = await all_that_they_can_get(room, night, member)
        assert holes_in(text, night) == own and not re.search("[0-9a-f]{64}", text)
    whole = pokerbot("export", "--format", "phh").out
    assert holes_in(whole, night) == {1, 2, 3} and night.seed.hex() in whole


async def test_a_file_of_closed_cards_replays(room, ann, bob, cy, boss, pokerbot):
    await played(room, [ann, bob, cy], boss)
    with room.env.time_context():
        await (await ann.slash("verify")).message.attachments[0].save("own.phhs")
    assert pokerbot("replay", "own.phhs").status == 0


async def test_they_open_for_all_once_all_have_asked_and_the_channel_is_told(
    room, ann, bob, cy, boss
):
    night = await played(room, [ann, bob, cy], boss)
    asked = await ann.press(await ann.slash("verify"), "Ask to open")
    assert "**1 of 3** have asked" in asked.text
    await ann.press(asked, "Take back")
    for member in (bob, cy):
        await member.press(await member.slash("verify"), "Ask to open")
    assert "Only those who chose" in (await boss.press_id(night.table, "holdem-ask:1:1")).text
    await room.restart()
    assert night.seed.hex() in (await ann.press(await ann.slash("verify"), "Ask to open")).text
    await ann.press_id(night.table, "holdem-ask:1:0")
    assert sum("Everyone who chose a move has asked" in seen.text for seen in night.public) == 1
    assert holes_in(await all_that_they_can_get(room, night, bob), night) == {1, 2, 3}


async def test_a_manager_opens_them_after_a_question_and_is_named(room, ann, bob, cy, boss):
    night = await played(room, [ann, bob, cy], boss)
    assert "Open the cards" not in (await ann.slash("verify")).buttons
    assert "Manage Server" in (await ann.press_id(night.table, "holdem-open:1:1")).text
    question = await boss.press(await boss.slash("verify", hand=1), "Open the cards")
    closed = await boss.press(question, "Cancel")
    assert "closed" in closed.text
    await boss.press(await boss.press(closed, "Open the cards"), "Yes")
    assert "**Boss**, a manager" in night.public[-1].text
    assert night.seed.hex() in (await cy.slash("verify")).text


async def test_a_host_may_choose_open_cards_and_the_lobby_says_so(room, ann, bob, cy, boss):
    night = await played(room, [ann, bob, cy], boss, cards="open")
    assert "Open cards" in night.lobby.text
    assert holes_in(await all_that_they_can_get(room, night, ann), night) == {1, 2, 3}
    assert "Open cards" in (await ann.press(night.table, "Play again")).text


async def test_verify_says_that_a_game_is_still_on(room, ann, bob):
    await Night(room, ann, bob).start(cards="open")
    assert "still on" in (await ann.slash("verify", hand=1)).text


async def test_a_winner_may_show_while_the_result_is_up(room, ann, bob):
    night = await Night(room, ann, bob).start()
    loser = await night.move("Fold")
    winner = ann if loser is bob else bob
    hole = symbols(night.hand.cards.holes[night.hand.betting.still_in[0]])
    assert "Show" not in night.seat(loser).buttons and hole not in night.seat(loser).text
    await loser.press_id(night.seat(loser), "holdem-show:1:1")
    assert hole not in night.table.text
    await night.wait(5)
    await night.press(winner, "Show")
    await night.wait(3)
    assert hole in night.seat(loser).text and hole in night.table.text
    await night.wait(3)
    assert hole in (await night.press(loser, "Last hand")).text


async def test_the_cards_of_someone_who_played_alone_open_by_themselves(room, ann, boss):
    night = await Night(room, ann).start(computers=1)
    await night.wait(5)
    await night.move("Call", "Check")
    await night.ask_for(boss, "End game", "Yes")
    assert night.stored().seed.hex() in (await ann.slash("verify", hand=1)).text


async def with_one_mover(room, members, boss, **options):
    """The first to act folds, and the other never chooses a move. Returns those two as well."""
    night = await Night(room, *members).start(**options)
    night.first, night.seed = night.hand, night.stored().seed
    mover = await night.move("Fold")
    await night.ask_for(boss, "Close table" if options else "End game", "Yes")
    return night, mover, next(member for member in members if member is not mover)


async def assert_closed_to(room, night, member):
    own = night.stored().entrant_of(member.player)
    text = await all_that_they_can_get(room, night, member)
    text += (await member.press_id(night.table, "holdem-read:1:1")).text
    assert holes_in(text, night) == ({own.entry} if own else set())
    assert night.seed.hex() not in text


@pytest.mark.parametrize("options", [{}, {"form": "drop-in"}])
async def test_someone_who_never_moved_sees_no_more_until_whoever_did_asks(
    room, ann, bob, boss, options
):
    night, mover, idler = await with_one_mover(room, [ann, bob], boss, **options)
    for member in (idler, mover, boss):
        await assert_closed_to(room, night, member)
    assert "Only those who chose" in (await idler.press_id(night.table, "holdem-ask:1:1")).text
    await mover.press(await mover.slash("verify"), "Ask to open")
    assert night.seed.hex() in (await idler.slash("verify")).text


@pytest.mark.parametrize("deleted", ["mover", "idler"])
async def test_deleting_one_of_two_people_does_not_open_the_cards(room, ann, bob, boss, deleted):
    night, mover, idler = await with_one_mover(room, [ann, bob], boss)
    gone, kept = (mover, idler) if deleted == "mover" else (idler, mover)
    await gone.press(await gone.slash("forget-me"), "Delete")
    await night.wait(10)
    assert night.stored().entrant_of(gone.player) is None
    await assert_closed_to(room, night, kept)


async def test_if_nobody_chose_a_move_only_a_manager_opens_them(room, ann, bob, boss):
    night = await Night(room, ann, bob).start()
    night.first, night.seed = night.hand, night.stored().seed
    await night.ask_for(bob, "Leave", "Yes")
    await night.wait(120)
    await assert_closed_to(room, night, bob)
    proof = await ann.slash("verify")
    assert "only a manager can open them" in proof.text and not proof.buttons
    await boss.press(await boss.press(await boss.slash("verify", hand=1), "Open the cards"), "Yes")
    assert night.seed.hex() in (await ann.slash("verify")).text


async def test_someone_alone_with_computers_sees_their_cards_and_nobody_else_does(room, ann, bob):
    night = await Night(room, ann).start(computers=1, form="drop-in")
    night.first, seed = night.hand, night.stored().seed
    while night.hand.number == 1:
        await (night.move("Fold") if night.to_act else night.wait(2))
    assert holes_in((await night.press(ann, "Last hand")).text, night) == {1, 2}
    await bob.press(night.table, "Join")
    story = await ann.press_id(night.table, "holdem-read:1:1")
    assert holes_in(story.text, night) == {1, 2} and seed.hex() not in story.text
    assert not holes_in((await bob.press_id(night.table, "holdem-read:1:1")).text, night)
    await ann.press(await ann.press(story, "Share"), "Yes")
    assert holes_in(night.public[-1].text, night) == {1}
