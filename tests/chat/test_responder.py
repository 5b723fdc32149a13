import asyncio

import pytest

from bot.chat.interactions import responder
from bot.chat.interactions.controls import Control, Handler
from bot.chat.reply import Reply
from bot.commands.catalog import HANDLERS
from tests.support.records import count, query


@pytest.fixture
def slow_down(monkeypatch):
    """Makes all work outlast the wait before a deferral."""
    attempt = responder.Responder._attempt

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await attempt(*arguments)

    def start():
        monkeypatch.setattr(responder, "DEFER_AFTER", 0.01)
        monkeypatch.setattr(responder.Responder, "_attempt", slowly)

    return start


async def test_an_error_is_logged_once_and_gets_a_private_apology(room, ann, errors):
    hand = await ann.slash("poker", card="7")
    query(room.path, "DROP TABLE totals")
    for attempt in (ann.slash("poker", card="7"), ann.press(hand, "Play again")):
        reply = await attempt
        assert reply.private and reply.text == responder.APOLOGY()
        [logged] = errors()
        assert "no such table" in str(logged.exc_info[1])
    assert count(room.path, "hands") == 1


async def test_a_reply_that_discord_rejects_gets_the_apology(room, ann, errors):
    room.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=50035)
    assert (await ann.slash("help")).text == responder.APOLOGY()
    assert len(errors()) == 1


async def test_late_work_is_deferred_and_then_answered(room, ann, bob, slow_down):
    slow_down()
    hand = await ann.slash("poker", card="7")
    assert room.deferrals == 1 and not hand.private and "Record:" in hand.text
    again = await bob.press(hand, "Play again")
    assert again.id != hand.id and not again.private and "Record:" in again.text
    refused = await bob.press(hand, "Play again")
    assert refused.private and "Hand 2 ·" in refused.text
    assert room.look(hand).text == hand.text
    assert "Hand 3" in (await ann.press(hand, "Play again")).text in room.look(hand).text


async def test_a_picture_that_cannot_be_drawn_leaves_the_text(ann, monkeypatch, errors):
    monkeypatch.setattr("bot.pictures.card_rows.to_png", lambda _: 1 / 0)
    hand = await ann.slash("poker", card="7")
    assert "House: " in hand.text and not hand.alt_text and len(errors()) == 1


@pytest.mark.parametrize("custom_id", ["poker", "poker:x", "poker:7:7"])
async def test_a_button_with_the_wrong_arguments_is_refused(ann, custom_id):
    assert "/help" in (await ann.press_id(await ann.slash("odds"), custom_id)).text


async def test_menus_and_forms_are_routed_by_id_and_outlive_a_restart(room, ann, monkeypatch):
    offer, ask, tell = Control[()]("offer"), Control[int]("ask"), Control[int, str]("tell")
    box = Control[int, str]("box")

    @offer.handler
    async def offered(ctx):
        return Reply(text="?", controls=[ask.menu("Which?", 7, choices={"a": "A", "b": "B"})])

    @ask.handler
    async def asked(ctx, number: int):
        return Reply(text="?", controls=[box.button("Why?", number, ctx.entered)], in_place=True)

    @box.handler
    async def opened(ctx, number: int, chosen: str):
        return tell.modal("Why?", number, chosen, label="Reason", hint="Any")

    @tell.handler
    async def told(ctx, number: int, chosen: str):
        return Reply(text=f"{number + 1} {chosen} {ctx.entered}", in_place=True)

    for handler in (offered, asked, opened, told):
        monkeypatch.setitem(HANDLERS, handler.control.name, handler)
    menu = await ann.press_id(await ann.slash("odds"), "offer")
    await room.restart()
    chosen = await ann.choose(menu, "Which?", "B")
    form = await ann.actor.click(chosen.message, label="Why?")
    await room.restart()
    await ann.actor.submit_modal(form, {"text": "because"})
    assert room.look(menu).text == "8 b because"


async def test_a_menu_may_not_open_a_modal(ann, monkeypatch, errors):
    async def open_a_modal(ctx, words):
        return Control[()]("tell").modal("Why?", label="Reason", hint="Any")

    guide = await ann.slash("help")
    name = guide.menus[0].custom_id
    monkeypatch.setitem(HANDLERS, name, Handler(Control[()](name), open_a_modal, (str,)))
    await ann.choose(guide, "Read more about…", "What is stored")
    [logged] = errors()
    assert "must offer a button" in str(logged.exc_info[1])


async def test_a_private_reply_stays_private_when_it_is_deferred(room, ann, slow_down):
    slow_down()
    guide = await ann.slash("help")
    assert room.deferrals == 1 and guide.private


async def test_a_button_that_the_bot_lacks_is_still_answered(room, ann, monkeypatch):
    hand = await ann.slash("poker", card="7")
    monkeypatch.delitem(HANDLERS, "poker-again")
    assert "/help" in (await ann.press(hand, "Play again")).text


async def test_work_that_is_too_late_to_answer_is_not_done(room, ann, monkeypatch):
    monkeypatch.setattr(responder, "_START_BY", -1)
    room.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    await ann.actor.slash(room.channel, "poker", card="7")
    assert count(room.path, "hands") == 0
