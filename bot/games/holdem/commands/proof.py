"""Answers /verify for a hold'em event, and handles the buttons that open its cards.

Checking the deal takes the seed, and the seed reveals every folded hand. So while an event's cards
are closed, a player gets only their own hands. The cards open once everyone who chose a move has
asked, or when a manager opens them.
"""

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
from bot.games.holdem.views.forms.words import FormWords
from bot.poker.dealer import commitment
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.event.closed_cards import Consent
from bot.poker.holdem.event.event import Event
from bot.poker.language import say, say_count
from bot.poker.permissions import Power
from bot.poker.refusal import Refusal

# A message's files may total this many bytes, which is a little under Discord's lowest limit.
UPLOAD_LIMIT = 9_000_000


async def proof(ctx: Context, number: int) -> Reply | None:
    """Returns the proof of a finished event, or None if the server has no event of this number."""
    event = await ctx.read(results.finished, ctx.server_id, number)
    if event is None and await ctx.read(results.is_still_on, ctx.server_id, number):
        raise Refusal(
            say("Game {number} is still on. It can be checked once it is over.", number=number)
        )
    return await _proof(ctx, event) if event else None


@controls.CLOSED_CARDS.handler
async def look_again(ctx: Context, number: int) -> Reply:
    return _in_private(ctx, await _proof(ctx, await _finished(ctx, number)))


@controls.ASK_TO_OPEN.handler
async def ask_to_open(ctx: Context, number: int, asks: bool) -> Reply:
    """Records a player's request to open the cards, or withdraws it."""
    event = await _finished(ctx, number)
    entry = _own_entry(ctx, event)
    if entry is None or entry not in closed_cards.entries_that_must_agree(event):
        raise Refusal(say("Only those who chose a move in it can ask that."))

    def step(before: Consent) -> Consent:
        return closed_cards.with_request(event, before, entry, asks)

    announcement = _words(event).all_opened_cards(number=number)
    return await _change_consent(ctx, event, step, announcement)


@controls.OPEN_CARDS.handler
async def open_cards(ctx: Context, number: int, confirmed: bool) -> Reply:
    """Asks a manager to confirm opening the cards, and opens them once they have."""
    event = await _finished(ctx, number)
    event.require(ctx.actor, Power.MANAGE)
    if confirmed:
        manager = markup.name(ctx.player)
        announcement = _words(event).manager_opened_cards(name=manager, number=number)
        return await _change_consent(
            ctx, event, lambda before: before._replace(is_opened=True), announcement
        )
    question = _words(event).open_cards_question(number=number)
    cancel = controls.CLOSED_CARDS.button(
        say("Cancel", context="button that leaves things as they are"), number
    )
    yes = controls.OPEN_CARDS.button(say("Yes, open them"), number, True, style=ButtonStyle.danger)
    return _in_private(ctx, Reply(text=question, controls=[cancel, replace(yes, row=1)]))


async def _change_consent(
    ctx: Context, event: Event, step: Callable[[Consent], Consent], announcement: str
) -> Reply:
    """Saves the change. If it opens the cards, posts the announcement in the event's channel."""
    if channel_id := await ctx.write(consent.change, event.number, step):
        try:
            await ctx.post(channel_id, Reply(text=announcement))
        except Undelivered:
            # A bot that may not post in a channel can still answer a press there in public.
            return Reply(text=announcement, is_shared=True)
    return _in_private(ctx, await _proof(ctx, event))


def _in_private(ctx: Context, reply: Reply) -> Reply:
    return replace(reply, private=True, in_place=ctx.pressed_privately)


async def _finished(ctx: Context, number: int) -> Event:
    if event := await ctx.read(results.finished, ctx.server_id, number):
        return event
    raise Refusal(say("That game is no longer here."))


async def _proof(ctx: Context, event: Event) -> Reply:
    entry = _own_entry(ctx, event)
    words = _words(event)
    if not (entry or event.allows(ctx.actor, Power.MANAGE)):
        raise Refusal(words.who_may_check(number=event.number))
    agreed = await ctx.read(consent.read, event.number)
    is_open = closed_cards.are_open(event, agreed)
    # No player has entry 0, so a manager who did not play gets no hands while the cards are closed.
    reader = entry or 0
    past = await ctx.read(hands.every, event, None if is_open else reader)
    files = await ctx.run_apart(_files, event, past, reader, is_open)
    lines = _how_to_check(event, files[0].name) if is_open else _why_closed(event, agreed, files)
    if len(files) > 1:
        lines.append(say("`{file}` has your own hands, for a hand tracker.", file=files[1].name))
    embed = markup.embed(words.title(number=event.number), *lines)
    if is_open:
        # In an older backup the event may still be in play, and its seed is about to be known.
        await ctx.database.outdate_copies()
        command = f"pokerbot replay {files[0].name}"
        hand_views.with_seed(embed, event.seed, event.interaction_id, command)
    else:
        embed.add_field(
            name=say("Commitment", context="the hash of a secret seed"),
            value=f"`{commitment(event.seed)}`",
            inline=False,
        )
    if sum(len(file.content) for file in files) > UPLOAD_LIMIT:
        files = [await ctx.run_apart(_zipped, _file_name(event, "zip"), files)]
        note = say("They are zipped, to fit Discord's limit.")
        embed.description = f"{embed.description}\n{note}"
    buttons = [] if is_open else _buttons_to_open(ctx, event, agreed)
    return Reply(embed, attachments=files, controls=buttons)


def _how_to_check(event: Event, file_name: str) -> list[str]:
    return [
        say("To check that the deal was fair:"),
        _words(event).find_commitment(),
        say("**2.** Download `{file}`, which has every card and move.", file=file_name),
        say(
            "**3.** Run the command below. It deals each hand again from the seed, and says if a "
            "card differs."
        ),
        say("**4.** See that the commitment that it prints is the same."),
    ]


def _why_closed(event: Event, agreed: Consent, files: list[Attachment]) -> list[str]:
    lines = [
        say(
            "**Its cards are closed.** The seed would show every hand that was folded, so the "
            "deal can be checked only once everyone who chose a move has asked, or a manager "
            "opens them."
        )
    ]
    if must_agree := closed_cards.entries_that_must_agree(event):
        tally = say_count(
            "**{count} of {players}** have asked.",
            "**{count} of {players}** have asked.",
            len(agreed.asked),
            players=len(must_agree),
        )
        lines.append(tally)
    else:
        lines.append(say("Nobody chose a move, so only a manager can open them."))
    if files:
        lines.append(say("`{file}` has your hands, as you saw them.", file=files[0].name))
    return lines


def _buttons_to_open(ctx: Context, event: Event, agreed: Consent) -> list[Button]:
    entry = _own_entry(ctx, event)
    buttons = []
    if entry in closed_cards.entries_that_must_agree(event):
        asks = entry not in agreed.asked
        label = say("Ask to open the cards") if asks else say("Take back my request")
        buttons.append(controls.ASK_TO_OPEN.button(label, event.number, asks))
    if event.allows(ctx.actor, Power.MANAGE):
        buttons.append(controls.OPEN_CARDS.button(say("Open the cards"), event.number, False))
    return buttons


def _own_entry(ctx: Context, event: Event) -> int | None:
    """Returns the user's entry number, or None if they never played in the event."""
    own = event.entrant_of(ctx.player)
    return own.entry if own and own.bought_in else None


def _words(event: Event) -> FormWords:
    return VIEWS[event.form.name].WORDS


def _file_name(event: Event, extension: str) -> str:
    return f"{_words(event).file_stem}-{event.number}.{extension}"


def _files(event: Event, stored: PastHands, reader: int, is_open: bool) -> list[Attachment]:
    """Returns the hand histories and then the tracker file, leaving out either if it is empty."""
    past = list(stored)
    if is_open:
        histories = "".join(exports.as_phh(event, past))
    else:
        histories = "".join(exports.as_seen_by(event, past, reader))
    for_trackers = "".join(exports.for_trackers(event, past, reader))
    files = [
        Attachment(_file_name(event, "phhs"), histories.encode()),
        Attachment(_file_name(event, "txt"), for_trackers.encode()),
    ]
    return [file for file in files if file.content]


def _zipped(name: str, files: list[Attachment]) -> Attachment:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.content)
    return Attachment(name, content.getvalue())
