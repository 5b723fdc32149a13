"""Handles the buttons that retell or share a finished hand, and a quiet server's `Recap` button."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Dismiss, Reply
from bot.chat.routes.failures import Undelivered
from bot.games.holdem.commands.costly_calls import verdicts_for_story
from bot.games.holdem.store import consent, hands, snapshots
from bot.games.holdem.views import controls, hand_equity, results
from bot.games.holdem.views.forms.catalog import view_of
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.hand_story import story_lines
from bot.games.holdem.views.table_picture import of_finished_hand
from bot.poker.hand import Player
from bot.poker.holdem.analysis import street_equity
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seat_view import SeatView, seat_view
from bot.poker.language import Sentence, say, say_count
from bot.poker.refusal import Refusal
from bot.store import memory
from bot.store.sql import Sql
from bot.text import story

_SHARE_COOLDOWN_MINUTES = 5
_GONE = Sentence("That hand is no longer here.")


@controls.RECAP.handler
async def recap(ctx: Context, number: int) -> Reply:
    return replace(results.recap(await _form(ctx, number)), private=True)


@controls.CHOOSE_HAND.handler
async def choose_hand(ctx: Context, number: int) -> Reply:
    return await _story(ctx, number, int(ctx.entered))


@controls.READ_HAND.handler
async def read_hand(ctx: Context, number: int, hand: int) -> Reply:
    return await _story(ctx, number, hand)


@controls.READ_SHARED_HAND.handler
async def read_shared_hand(ctx: Context, number: int, hand: int, ticket: str) -> Reply:
    return await _story(ctx, number, hand, ticket)


@controls.HAND_EQUITY.handler
async def equity(ctx: Context, number: int, hand_number: int, ticket: str) -> Reply:
    """Answers in a message of its own, since the pressed story may be lying over a seat."""
    form = await _form(ctx, number)
    hand = await _finished_hand(ctx, form, hand_number)
    entry = _own_entry(ctx, form)
    seen = seat_view(hand, entry)
    agreed = await ctx.read(consent.read, number)
    holes = closed_cards.holes_seen(form.event, agreed, hand, entry, ticket)
    if not holes:
        raise Refusal(say("No cards were shown in that hand, so there is no equity to work out."))
    sharer = closed_cards.sharer_of(form.event, hand, ticket)
    followed = [player for player in (seen.player, sharer) if player is not None]
    streets = await ctx.run_apart(street_equity.by_street, seen, holes, followed)
    return hand_equity.page(form, seen, holes, streets)


@controls.CLOSE.handler
async def close(ctx: Context, number: int) -> Dismiss:
    return Dismiss()


@controls.SHARE.handler
async def share(ctx: Context, number: int, hand: int, confirmed: bool) -> Reply:
    """Asks the player to confirm, and then posts the hand in the channel with their cards shown."""
    form = await _form(ctx, number)
    seen = seat_view(await _finished_hand(ctx, form, hand), _own_entry(ctx, form))
    if seen.player is None:
        raise Refusal(say("You can share only a hand that you were dealt."))
    if not confirmed:
        yes = controls.SHARE.button(
            say("Yes, share it"), number, hand, True, style=ButtonStyle.danger
        )
        question = say(
            "**Share hand {hand} in this channel?** Everyone here will see your cards.", hand=hand
        )
        back = controls.CLOSE.button(
            say("Cancel", context="button that leaves things as they are"), number
        )
        return Reply(text=question, controls=[back, replace(yes, row=1)], private=True)
    await ctx.write(_start_share_cooldown, ctx.player, ctx.time)
    post = _shared_hand(form, seen)
    try:
        await ctx.post(ctx.channel_id, post)
    except Undelivered:
        # A bot that may not post in a channel can still answer a press there in public.
        return replace(post, is_shared=True)
    return Reply(
        text=say("Shared.", context="the hand has been posted in the channel"), in_place=True
    )


async def _story(ctx: Context, number: int, hand_number: int, ticket: str = "") -> Reply:
    """Tells a hand, with the cards that the reader may see."""
    form = await _form(ctx, number)
    hand = await _finished_hand(ctx, form, hand_number)
    entry = _own_entry(ctx, form)
    seen = seat_view(hand, entry)
    agreed = await ctx.read(consent.read, number)
    holes = closed_cards.holes_seen(form.event, agreed, hand, entry, ticket)
    buttons = []
    if entry:
        buttons.append(form.review_button)
    if seen.player is not None:
        buttons.append(
            controls.SHARE.button(
                say("Share", context="button that posts a hand in the channel"),
                number,
                hand_number,
                False,
            )
        )
    buttons.append(hand_equity.button(number, hand_number, holes, ticket))
    title = form.WORDS.hand_title(hand=hand_number, number=number)
    verdicts = await verdicts_for_story(ctx, seen, holes)
    embed = markup.embed(title, *story_lines(seen, holes, form.names, verdicts))
    return Reply(embed, controls=buttons, private=True, in_place=ctx.pressed_privately)


def _shared_hand(form: FormView, hand: SeatView) -> Reply:
    assert hand.player is not None
    players = [form.names[entry] for entry in hand.entries]
    lines = [say("Board {cards}", cards=markup.cards(hand.board))] if hand.board else []
    lines += [f"{markup.cards(hole)} {players[player]}" for player, hole in hand.known.items()]
    lines += [f"**{line}.**" for line in story.awards(hand.awards, players)]
    ticket = closed_cards.share_ticket(form.event, hand.number, hand.player)
    read = controls.READ_SHARED_HAND.button(say("Move by move"), form.number, hand.number, ticket)
    return Reply(
        markup.embed(form.WORDS.hand_title(hand=hand.number, number=form.number), *lines),
        say("**{name}** shares a hand.", name=players[hand.player]),
        of_finished_hand(hand, form.event.entrants),
        controls=[read],
    )


async def _start_share_cooldown(sql: Sql, player: Player, now: float) -> None:
    """Notes that the player has shared a hand, or refuses if they did so a moment ago."""
    fact = f"user {player.user_id} has shared a hand in {player.server_id}"
    minutes = _SHARE_COOLDOWN_MINUTES
    if not await memory.start_cooldown(sql, fact, now, minutes * 60):
        raise Refusal(
            say_count(
                "You can share one hand in {count} minute. Try again soon.",
                "You can share one hand in {count} minutes. Try again soon.",
                minutes,
            )
        )


async def _form(ctx: Context, number: int) -> FormView:
    if snapshot := await ctx.read(snapshots.read, number):
        return view_of(snapshot)
    raise Refusal(_GONE())


async def _finished_hand(ctx: Context, form: FormView, number: int) -> HoldemHand:
    """Reads a hand. One that is still on a table is refused, as its board may not be shown yet."""
    hand = await ctx.read(hands.one, form.event, number)
    is_on_a_table = any(table.hand == hand for table in form.event.tables)
    if hand is None or not hand.is_over or is_on_a_table:
        raise Refusal(_GONE())
    return hand


def _own_entry(ctx: Context, form: FormView) -> int | None:
    """Returns the user's entry number, or None if they never played in the event."""
    own = form.event.entrant_of(ctx.player)
    return own.entry if own and own.bought_in else None
