"""Hold'em's answer to /verify, and opening the cards that it needs."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Attachment, Button, Reply
from bot.chat.routes.failures import Undelivered
from bot.games import hand_views
from bot.games.holdem.store import consent, exports, hands, results
from bot.games.holdem.store.hands import PastHands
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import VIEWS
from bot.poker.dealer import commitment
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.event.closed_cards import Consent
from bot.poker.holdem.event.event import Event
from bot.poker.permissions import Power
from bot.poker.refusal import Refusal

UPLOAD_LIMIT = 9_000_000  # bytes in a message, a little under Discord's least


async def proof(ctx: Context, number: int) -> Reply | None:
    event = await ctx.read(results.finished, ctx.server_id, number)
    if event is None and await ctx.read(results.is_still_on, ctx.server_id, number):
        raise Refusal(f"Game {number} is still on. It can be checked once it is over.")
    return await _proof(ctx, event) if event else None


@controls.CLOSED_CARDS.handler
async def look_again(ctx: Context, number: int) -> Reply:
    return _in_private(ctx, await _proof(ctx, await _finished(ctx, number)))


@controls.ASK_TO_OPEN.handler
async def ask_to_open(ctx: Context, number: int, asks: bool) -> Reply:
    event = await _finished(ctx, number)
    if (entry := _entry(ctx, event)) not in closed_cards.entries_that_must_agree(event):
        raise Refusal("Only those who chose a move in it can ask that.")

    def step(before: Consent) -> Consent:
        assert entry
        return closed_cards.with_request(event, before, entry, asks)

    return await _changed(ctx, event, step, "Everyone who chose a move has asked")


@controls.OPEN_CARDS.handler
async def open_cards(ctx: Context, number: int, confirmed: bool) -> Reply:
    event = await _finished(ctx, number)
    event.require(ctx.actor, Power.MANAGE)
    if confirmed:
        why = f"**{markup.name(ctx.player)}**, a manager, has decided"
        return await _changed(ctx, event, lambda before: before._replace(is_opened=True), why)
    question = (
        f"**Open the cards of {_name(event)}?** Its players and managers will see every hand that "
        "was folded. The channel is told that you did it, and it cannot be undone."
    )
    cancel = controls.CLOSED_CARDS.button("Cancel", number)
    yes = controls.OPEN_CARDS.button("Yes, open them", number, True, style=ButtonStyle.danger)
    return _in_private(ctx, Reply(text=question, controls=[cancel, replace(yes, row=1)]))


async def _changed(
    ctx: Context, event: Event, step: Callable[[Consent], Consent], why: str
) -> Reply:
    if channel_id := await ctx.write(consent.change, event.number, step):
        news = f"{why} to open the cards of {_name(event)}. `/verify hand:{event.number}` has them."
        try:
            await ctx.post(channel_id, Reply(text=news))
        except Undelivered:  # where the bot may not post by itself, a press still can
            return Reply(text=news)
    return _in_private(ctx, await _proof(ctx, event))


def _in_private(ctx: Context, reply: Reply) -> Reply:
    return replace(reply, private=True, in_place=ctx.pressed_privately)


async def _finished(ctx: Context, number: int) -> Event:
    if event := await ctx.read(results.finished, ctx.server_id, number):
        return event
    raise Refusal("That game is no longer here.")


async def _proof(ctx: Context, event: Event) -> Reply:
    entry, name = _entry(ctx, event), _name(event)
    if not (entry or event.allows(ctx.actor, Power.MANAGE)):
        raise Refusal(f"Only the players of {name}, and managers, may check it.")
    agreed = await ctx.read(consent.read, event.number)
    is_open = closed_cards.are_open(event, agreed)
    past = await ctx.read(hands.every, event, None if is_open else entry or 0)
    files = await ctx.run_apart(_files, event, past, entry, is_open)
    lines = _how_to_check(event, files[0].name) if is_open else _why_closed(event, agreed, files)
    lines += [f"`{file.name}` has your own hands, for a hand tracker." for file in files[1:]]
    embed = markup.embed(name.capitalize(), *lines)
    if is_open:
        await ctx.database.outdate_copies()  # in which it may still be being played
        command = f"pokerbot replay {files[0].name}"
        hand_views.with_seed(embed, event.seed, event.interaction_id, command)
    else:
        embed.add_field(name="Commitment", value=f"`{commitment(event.seed)}`", inline=False)
    if sum(len(file.content) for file in files) > UPLOAD_LIMIT:
        files = [await ctx.run_apart(_zipped, f"{name.replace(' ', '-')}.zip", files)]
        embed.description = f"{embed.description}\nThey are zipped, to fit Discord's limit."
    buttons = [] if is_open else _ways_to_open(ctx, event, agreed)
    return Reply(embed, attachments=files, controls=buttons)


def _how_to_check(event: Event, file_name: str) -> list[str]:
    return [
        "To check that the deal was fair:",
        "**1.** Find the commitment that the lobby showed before the first hand. It stays in the "
        f"channel, in the {VIEWS[event.form.name].NOUN}'s recap and under its results.",
        f"**2.** Download `{file_name}`, which has every card and move.",
        "**3.** Run the command below. It deals each hand again from the seed, and says if a card "
        "differs.",
        "**4.** See that the commitment that it prints is the same.",
    ]


def _why_closed(event: Event, agreed: Consent, files: list[Attachment]) -> list[str]:
    who_has_asked = "Nobody chose a move, so only a manager can open them."
    if entries_that_must_agree := closed_cards.entries_that_must_agree(event):
        who_has_asked = f"**{len(agreed.asked)} of {len(entries_that_must_agree)}** have asked."
    return [
        "**Its cards are closed.** The seed would show every hand that was folded, so the deal "
        "can be checked only once everyone who chose a move has asked, or a manager opens them.",
        who_has_asked,
        *(f"`{file.name}` has your hands, as you saw them." for file in files[:1]),
    ]


def _ways_to_open(ctx: Context, event: Event, agreed: Consent) -> list[Button]:
    entry, buttons = _entry(ctx, event), []
    if entry in closed_cards.entries_that_must_agree(event):
        asks = entry not in agreed.asked
        label = "Ask to open the cards" if asks else "Take back my request"
        buttons.append(controls.ASK_TO_OPEN.button(label, event.number, asks))
    if event.allows(ctx.actor, Power.MANAGE):
        buttons.append(controls.OPEN_CARDS.button("Open the cards", event.number, False))
    return buttons


def _entry(ctx: Context, event: Event) -> int | None:
    own = event.entrant_of(ctx.player)
    return own.entry if own and own.bought_in else None


def _name(event: Event) -> str:
    return f"{VIEWS[event.form.name].NOUN} {event.number}"


def _files(event: Event, stored: PastHands, entry: int | None, is_open: bool) -> list[Attachment]:
    past, stem = list(stored), _name(event).replace(" ", "-")
    seen = exports.as_phh(event, past) if is_open else exports.as_seen_by(event, past, entry or 0)
    texts = {"phhs": "".join(seen), "txt": "".join(exports.for_trackers(event, past, entry or 0))}
    return [Attachment(f"{stem}.{kind}", text.encode()) for kind, text in texts.items() if text]


def _zipped(name: str, files: list[Attachment]) -> Attachment:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(*file)
    return Attachment(name, content.getvalue())
