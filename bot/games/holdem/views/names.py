"""What entrants are called in a message and in a picture."""

from collections.abc import Collection

from bot.chat import markup
from bot.pictures import lettering
from bot.poker.holdem.entrant import Entrant
from bot.text import story


def message_names(entrants: Collection[Entrant]) -> dict[int, str]:
    """By entry, for Discord. One that a picture shows as a number has that too."""
    plain, called = story.names(entrants), {}
    for entrant in entrants:
        name, tag = plain[entrant.entry], story.tag(entrant.entry)
        shown = markup.as_typed(name)
        if not entrant.is_person:
            shown = f"🤖\N{NO-BREAK SPACE}{shown}"
        elif not lettering.can_draw(name) and tag not in name:
            shown += f" ({tag})"
        called[entrant.entry] = shown
    return called


def drawn_names(entrants: Collection[Entrant]) -> dict[int, str]:
    """By entry, for a picture, which has no room for the end that tells two alike apart."""
    drawn = {}
    for entry, name in story.names(entrants).items():
        fits = lettering.can_draw(name) and story.tag(entry) not in name
        drawn[entry] = name if fits else story.tag(entry).capitalize()
    return drawn | {each.entry: f"Comp. {each.computer}" for each in entrants if each.computer}
