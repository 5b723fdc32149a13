"""Hold'em's answer to /verify."""

import io
import zipfile

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Attachment, Reply
from bot.games import hand_views
from bot.games.holdem.store import exports, hands, results
from bot.games.holdem.store.hands import PastHands
from bot.games.holdem.views.forms.catalog import VIEWS
from bot.poker.holdem.event.event import Event
from bot.poker.permissions import Power
from bot.poker.refusal import Refusal

UPLOAD_LIMIT = 9_000_000  # bytes in a message, a little under Discord's least


async def proof(ctx: Context, number: int) -> Reply | None:
    event = await ctx.read(results.finished, ctx.server_id, number)
    if event is None:
        return None
    noun, own = VIEWS[event.form.name].NOUN, event.entrant_of(ctx.player)
    entry = own.entry if own and own.bought_in else None
    if not (entry or event.allows(ctx.actor, Power.MANAGE)):
        only = f"Only the players of {noun} {number}, and managers, may see its seed"
        raise Refusal(f"{only}, which shows every card.")
    past = await ctx.read(hands.every, event)
    files = await ctx.run_apart(_files, event, f"{noun}-{number}", past, entry)
    phh_name = files[0].name
    lines = [
        "To check that the deal was fair:",
        "**1.** Find the commitment that the lobby showed before the first hand. It stays in the "
        f"channel, in the {noun}'s recap and under its results.",
        f"**2.** Download `{phh_name}`, which has every card and move.",
        "**3.** Run the command below. It deals each hand again from the seed, and says if a card "
        "differs.",
        "**4.** See that the commitment that it prints is the same.",
        *(f"`{file.name}` has your own hands, for a hand tracker." for file in files[1:]),
    ]
    if sum(len(file.content) for file in files) > UPLOAD_LIMIT:
        files = [await ctx.run_apart(_zipped, f"{noun}-{number}.zip", files)]
        lines.append("They are zipped, to fit Discord's limit.")
    embed = markup.embed(f"{noun.capitalize()} {number}", *lines)
    hand_views.with_seed(embed, event.seed, event.interaction_id, f"pokerbot replay {phh_name}")
    return Reply(embed, attachments=files)


def _files(event: Event, name: str, stored: PastHands, entry: int | None) -> list[Attachment]:
    past = list(stored)
    files = [Attachment(f"{name}.phhs", "".join(exports.as_phh(event, past)).encode())]
    if entry and (own := "".join(exports.for_trackers(event, past, entry))):
        files.append(Attachment(f"{name}.txt", own.encode()))
    return files


def _zipped(name: str, files: list[Attachment]) -> Attachment:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(*file)
    return Attachment(name, content.getvalue())
