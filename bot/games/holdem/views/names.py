"""Chooses the names by which entrants appear in messages and in pictures."""

from collections.abc import Collection

from bot.chat import markup
from bot.pictures import lettering
from bot.poker.holdem.entrant import Entrant
from bot.poker.language import say
from bot.text import story


def message_names(entrants: Collection[Entrant]) -> dict[int, str]:
    """Returns each entrant's name by entry number, escaped for Discord.

    A picture shows a tag such as `No. 3` for a name that its font cannot draw. The message adds
    the same tag to that name, so that a reader can match the two.
    """
    plain_names = story.names(entrants)
    names = {}
    for entrant in entrants:
        name = plain_names[entrant.entry]
        shown = markup.as_typed(name)
        if not entrant.is_person:
            shown = f"🤖\N{NO-BREAK SPACE}{shown}"
        elif not lettering.can_draw(name):
            tag = story.tag(entrant.entry)
            if tag not in name:
                shown = f"{shown} ({tag})"
        names[entrant.entry] = shown
    return names


def drawn_names(entrants: Collection[Entrant]) -> dict[int, str]:
    """Returns each entrant's name by entry number, for a picture.

    A picture has no room for both a name and a tag. So it shows only the tag of a name that needs
    one, or that the font cannot draw.
    """
    plain_names = story.names(entrants)
    names = {}
    for entrant in entrants:
        name = plain_names[entrant.entry]
        tag = story.tag(entrant.entry)
        if entrant.computer:
            name = say(
                "Comp. {number}",
                number=entrant.computer,
                context="a computer player, in a picture, so keep it short",
            )
        elif tag in name or not lettering.can_draw(name):
            name = say(
                "No. {entry}",
                entry=entrant.entry,
                context="a player's number, in a picture, so keep it short",
            )
        names[entrant.entry] = name
    return names
