"""Writes numbers, places and lists in the spoken language."""

from collections.abc import Sequence

from bot.poker.language import Sentence, say, spoken

# The keys are Unicode's names for the forms of an ordinal. Most languages use only one or two.
_ORDINALS = {
    "one": Sentence("{place:,}st", context="a place such as 1st"),
    "two": Sentence("{place:,}nd", context="a place such as 2nd"),
    "few": Sentence("{place:,}rd", context="a place such as 3rd"),
    "other": Sentence("{place:,}th", context="any other place"),
}


def number(value: float, spec: str = ",") -> str:
    """Returns a number that stands outside any sentence, such as `1,200`, or `46.1%` for `.1%`."""
    return spoken().figure(value, spec)


def signed(value: int) -> str:
    """Returns a gain or a loss, such as `+1,200` or `-40`. Zero has no sign."""
    return number(value, "+,") if value else "0"


def ordinal(place: int) -> str:
    """Returns a place such as `1st`, `12th` or `23rd`."""
    form = spoken().ordinal_form(place)
    return _ORDINALS.get(form, _ORDINALS["other"])(place=place)


def listed(items: Sequence[str]) -> str:
    """Returns the items as a list such as `Ann, Bob and Cy`."""
    if len(items) < 2:
        return "".join(items)
    return say("{all_but_last} and {last}", all_but_last=", ".join(items[:-1]), last=items[-1])
