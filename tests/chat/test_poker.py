import discord
import pytest

from bot.app.registration import register
from bot.config import Settings, SetupError
from bot.poker import pick
from bot.poker.cards import unspell
from bot.poker.ranking import Outcome
from tests.support.records import count, query


async def test_the_reply_shows_the_stored_hand_in_public(room, ann):
    reply = await ann.slash("poker", card="11")
    [(cards, house, outcome)] = query(room.path, "SELECT cards, house, outcome FROM hands")
    assert not reply.private
    assert room.deferrals == 0
    assert reply.embed.title == Outcome(outcome).sentence
    assert cards.startswith("11 ")
    mine, theirs = reply.embed.description.splitlines()[:2]
    for line, hand in ((mine, cards), (theirs, house)):
        assert hand in line
        assert f"{pick.label(unspell(hand))}** {pick.plain_words(unspell(hand))}" in line
    assert f"1 {outcome}" in reply.text


@pytest.mark.parametrize(
    ("card", "message"),
    [("k", "Invalid card number!\nFor the king, type 13."), ("18", "Invalid range!\n")],
)
async def test_a_bad_card_is_refused_privately_and_stores_nothing(room, ann, card, message):
    reply = await ann.slash("poker", card=card)
    assert reply.private
    assert reply.text.startswith(message)
    assert count(room.path, "hands") == count(room.path, "players") == 0


async def test_each_suggestion_plays_by_its_label_too(room, ann):
    choices = await ann.actor.autocomplete(room.channel, "poker", "card", "")
    for choice in choices:
        await ann.slash("poker", card=choice["name"])
    picks = [cards.split()[0] for (cards,) in query(room.path, "SELECT cards FROM hands")]
    assert picks == [choice["value"] for choice in choices] == [str(n) for n in range(1, 14)]


@pytest.mark.parametrize(("typed", "values"), [("1", "1 10 11 12 13"), ("K", "13"), ("x", "")])
async def test_suggestions_narrow_as_you_type(room, ann, typed, values):
    choices = await ann.actor.autocomplete(room.channel, "poker", "card", typed)
    assert [choice["value"] for choice in choices] == values.split()


async def test_play_again_rewrites_your_own_message_with_both_commitments(room, ann):
    first = hand = await ann.slash("poker", card="9")
    for _ in range(6):
        await room.restart()
        promised, hand = hand.embed.footer.text.split()[-1], await ann.press(hand, "Play again")
        assert hand.id == first.id and f"Commitment used {promised} · Next" in hand.text
    results = query(room.path, "SELECT outcome FROM hands WHERE cards LIKE '9 %'")
    signs = [{"won": "✅", "lost": "❌", "tied": "🤝"}[outcome] for (outcome,) in results]
    assert len(signs) == 7 and f"Last 5: {' '.join(signs[2:])}" in hand.text
    assert len(ann.sees()) == 1


async def test_a_double_click_or_an_old_view_deals_nothing_and_shows_the_latest(room, ann):
    first = await ann.slash("poker", card="9")
    latest = await ann.press(await ann.press(first, "Play again"), "Play again")
    for button in ("poker-again:9:1", "poker-again:9:2"):
        repeat = await ann.press_id(first, button)
        assert repeat.id == first.id and "this is hand 3 again" in repeat.text
        assert repeat.embed.description == latest.embed.description
    assert count(room.path, "hands") == 3


async def test_someone_elses_press_starts_one_message_of_their_own(room, ann, bob):
    anns = await ann.slash("poker", card="9")
    bobs = await bob.press(anns, "Play again")
    assert bobs.id != anns.id and bobs.embed.author.name == "Bob" and "You: `9 " in bobs.text
    assert (await bob.press(anns, "Play again")).private
    assert (await bob.press(bobs, "Play again")).id == bobs.id


@pytest.mark.parametrize(
    ("cards", "house", "note"),
    [
        ("13 13 12 12 2", "13 13 2 3 4", "no two pairs"),
        ("2 2 5 9 1", "3 4 5 6 7", "no straights"),
        ("2 2 5 9 1", "3 4 5 6 8", None),
    ],
)
async def test_a_hand_that_this_game_lacks_is_explained(ann, monkeypatch, cards, house, note):
    monkeypatch.setattr(pick, "deal", lambda *_: (unspell(cards), unspell(house)))
    text = (await ann.slash("poker", card="2")).text
    assert note in text if note else "This game" not in text


@pytest.mark.parametrize(("typed", "card"), [("k", 13), ("Ace", 1)])
async def test_a_card_typed_by_name_gets_a_button_that_plays_it(ann, typed, card):
    hand = await ann.press(await ann.slash("poker", card=typed), "Play the")
    assert f"You: `{card} " in hand.text and not hand.private
    assert not (await ann.slash("poker", card="7.5")).buttons


async def test_the_bot_asks_for_no_privileged_intent(room):
    intents = room.env.bot.intents
    assert not intents.dm_messages
    assert not (intents.members or intents.presences or intents.message_content)


async def test_the_picture_shows_the_cards_of_the_text(room, ann):
    reply = await ann.slash("poker", card="5")
    [(cards, house)] = query(room.path, "SELECT cards, house FROM hands")
    assert f"You: {cards};" in reply.alt_text and f"House: {house};" in reply.alt_text
    assert "5 picked" in reply.alt_text
    assert reply.embed.image.url
    assert (await ann.direct("poker", card="5")).alt_text


async def test_a_reply_needs_no_permission_for_its_picture(room, ann):
    denied = {room.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    room.channel = room.server.create_text_channel("no-files", overwrites=denied)
    assert (await ann.slash("poker", card="5")).alt_text


async def test_only_the_first_twenty_hands_of_a_day_score(room, ann):
    replies = [await ann.slash("poker", card="2") for _ in range(28)]
    hands = query(room.path, "SELECT outcome = 'won', points FROM hands")
    assert any(won for won, _ in hands[:20]) and any(won for won, _ in hands[20:])
    for n, (reply, (won, points)) in enumerate(zip(replies, hands, strict=True), 1):
        assert points == (239 if won and n <= 20 else 0)
        assert f"{points} points" in reply.text and f" {max(0, 20 - n)} scoring" in reply.text
    await room.env.advance_time(24 * 3600)
    assert "19 scoring hands left" in (await ann.slash("poker", card="2")).text


async def test_the_odds_show_in_the_suggestions_and_in_full(room, ann):
    [ace] = await ann.actor.autocomplete(room.channel, "poker", "card", "ace")
    assert ace["name"] == "1 (ace) · 55.87% to win · 179 points"
    reply = await ann.slash("odds")
    table = reply.text.split("```")[1].splitlines()
    assert " 7 45.15 6.24 48.61 221" in table and max(map(len, table)) == 23
    assert reply.alt_text


async def test_a_one_server_bot_plays_there_and_says_when_it_has_not_been_invited(room, ann):
    await room.restart(server_id=room.server.id)
    assert "Record:" in (await ann.slash("poker", card="7")).text
    room.env.inject_error("PUT", "/applications/*/guilds/1/commands", status=403, code=50001)
    with pytest.raises(SetupError, match=r"not in server 1\..*oauth2/authorize"):
        await register(room.env.bot.tree, room.database, Settings(server_id=1))


@pytest.mark.parametrize(("house", "is_said"), [("7 7 2 3 9", True), ("4 3 2 7 7", False)])
async def test_a_tie_with_other_cards_says_that_there_are_no_kickers(
    ann, monkeypatch, house, is_said
):
    monkeypatch.setattr("bot.poker.pick.deal", lambda *_: (unspell("7 7 2 3 4"), unspell(house)))
    assert ("no kickers" in (await ann.slash("poker", card="7")).text) == is_said
