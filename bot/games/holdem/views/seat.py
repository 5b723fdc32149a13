"""A user's one private message: their seat, or what stands in for it while they have none."""

import math
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import Ping, View
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.views import controls, public
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.move_buttons import call_label, seat_buttons
from bot.games.holdem.views.table_picture import picture
from bot.games.holdem.views.table_words import TableWords, not_in_hand
from bot.poker.hand import Player
from bot.poker.holdem import lessons
from bot.poker.holdem.entrant import CHECK_OR_FOLD, Entrant, News
from bot.poker.holdem.event import absence
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.lessons import Lesson
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Phase, Table, Turn
from bot.poker.ranking import Outcome
from bot.text.english import count

# Every move could rewrite every seat. At a full table, those who are waiting may lag instead.
_PEOPLE_WITH_NO_LAG = 4
_LAG_A_PERSON = 0.5  # seconds
_TIMES_AS_LONG_IF_FOLDED = 3
_WATCHERS_LAG = 3
_DROPPED: dict[News | None, str] = {
    News.PRICE_CHANGED: "the price has changed",
    News.STREET_ENDED: "that round of betting is over",
}
_LESSONS = {  # each fits one line of a phone
    Lesson.BLINDS: "Blinds are two forced bets.",
    Lesson.CHECK: "**Check** stays in, for free.",
    Lesson.CALL: "**Call** matches the bet.",
    Lesson.FLOP: "The flop is everyone's to use.",
    Lesson.SHOWDOWN: "Showdown: the best five win.",
}


def turn_key(turn: Turn) -> str:
    return f"turn {turn.hand} {turn.moves}"


def view(
    form: FormView, player: Player, entrant: Entrant | None, watching: int | None
) -> View | None:
    """None if it lies outside the part of the event that is on show."""
    event, tables = form.event, form.snapshot.field.tables
    if event.stage is EventStage.OVER:
        return View(lambda: _over(form, entrant), is_final=True)
    if entrant and entrant.is_in and (table := event.table_of(entrant)):
        return _seated(form, table, entrant)
    if watching and tables:
        table = event.table(watching if watching in tables else min(tables))
        return _watching(form, table) if table else None
    if not form.snapshot.is_whole:
        return None
    if entrant and entrant.is_in:
        return View(
            lambda: form.waiting_reply(entrant),
            moment=(event.stage, event.holds(entrant)),
            lag=0 if event.holds(entrant) else _WATCHERS_LAG,
            unasked=event.holds(entrant),
            pings=form.pings(entrant),
            asleep=_asleep(form.my_seat_button, "play starts") if event.holds(entrant) else None,
        )
    return View(
        lambda: _without_seat(form, player, entrant), event.stage, text_gives_way=not entrant
    )


def join_buttons(form: FormView, player: Player) -> list[Button]:
    may_join = not form.event.why_not_join(player)
    return [form.join_button(form.event.entrant_of(player))] if may_join else []


def _seated(form: FormView, table: Table, seat: Entrant) -> View:
    hand, turn = table.view(seat.entry), None
    if table.turn and table.to_act == seat:
        turn = Ping(turn_key(table.turn), "it is your turn.", form.my_seat_button)
    is_in_hand = bool(hand and hand.player is not None and not hand.betting.folded[hand.player])
    people = sum(each.is_person for each in table.seats)
    lag = _LAG_A_PERSON * max(0, people - _PEOPLE_WITH_NO_LAG)
    moment = (
        (hand and hand.number, table.phase is Phase.RESULT, is_in_hand and table.dealt_to),
        (turn, turn and table.since, seat.advance, seat.away, seat.news, form.event.pause),
        hand and len(hand.shown),
    )
    recall_key = f"recall {seat.entry} {form.event.since}"
    return View(
        render=lambda: _seat(form, table, seat),
        moment=moment,
        lag=lag if is_in_hand else lag * _TIMES_AS_LONG_IF_FOLDED,
        unasked=True,
        turn=turn,
        is_time_short=bool(turn and table.reminded),
        pings=[*form.pings(seat), *_warning(form, seat)],
        asleep=_asleep(form.my_seat_button, "it is your turn" if table.hand else "play goes on"),
        resume_ping=Ping(recall_key, "play is on.", form.my_seat_button) if table.hand else None,
    )


def _seat(form: FormView, table: Table, seat: Entrant) -> Reply:
    hand, equity = table.view(seat.entry), form.snapshot.equity.get(table.number, {})
    stack = hand.stacks[hand.player] if hand and hand.player is not None else seat.chips
    big_blind = (hand.betting.blinds if hand else form.event.stakes.blinds).big
    own = [f"You have **{stack:,}** ({_in_big_blinds(stack, big_blind)})"]
    if hand:
        words = TableWords(table, seat.entry, equity)
        first_line, title = words.headline(), words.holding(seat)
        lines = [words.board_and_pot(), " · ".join(own + words.cost())]
    else:
        first_line, title = form.why_idle(table), not_in_hand(seat) or "Between hands"
        lines = own
    lines += [*form.standing(seat, stack), *_intent(form, seat, hand)]
    if hand and (lesson := lessons.due(hand, seat.to_learn)):
        lines.append(f"💡 {_LESSONS[lesson]}")
    if hand:
        lines += words.showdown() or [*words.last_moves(), *words.last_result()]
        lines += filter(None, [form.paused(table)])
    is_urgent = table.to_act == seat
    colour = markup.COLOURS[Outcome.TIED] if is_urgent else public.colour(table)
    embed = markup.embed(title, *lines, *form.notice(), colour=colour)
    extra = form.seat_buttons(seat, stack)
    if seat.away:
        extra.append(controls.MY_SEAT.button("I'm back", form.number, style=ButtonStyle.success))
    elif hand and table.may_show(seat.entry):
        extra.append(controls.SHOW.button("Show", form.number, hand.number))
    return Reply(
        embed.set_footer(text=_footer(form, table, seat)),
        first_line,
        picture(table, seat.entry, equity),
        controls=seat_buttons(form.number, table, seat, extra),
    )


def _in_big_blinds(stack: int, big_blind: int) -> str:
    share = stack / big_blind
    return f"{share:.1f} BB" if 0 < share < 10 else f"{int(share):,} BB"


def _footer(form: FormView, table: Table, seat: Entrant) -> str:
    bank = f" · Time bank {int(table.bank_of(seat))} s, used after {table.clock} s"
    return form.hand_footer(table) + (bank if table.time_bank else "")


def _intent(form: FormView, seat: Entrant, hand: SeatView | None) -> list[str]:
    """What will be done for them, or no longer will."""
    if seat.away:
        return [f"**You are away**, and check or fold until you press a button.{_risk(form, seat)}"]
    if seat.news in _DROPPED:
        return [f"Your move in advance was dropped: {_DROPPED[seat.news]}."]
    if seat.advance is None or hand is None or hand.player is None:
        return []
    move = "check or fold"
    if seat.advance != CHECK_OR_FOLD:
        move = call_label(hand.betting, hand.player).lower()
    return [f"**You will {move}.** Press it again to undo."]


def _risk(form: FormView, seat: Entrant) -> str:
    """Of losing their seat while they are away."""
    if not form.event.form.rules.removes_absent:
        return " You keep your seat, and pay the blinds."
    hands, seconds = absence.allowance_left(form.event, seat)
    waits = [count(hands, "more hand")] if hands else []
    waits += [f"{count(math.ceil(seconds / 60), 'minute')} of play"] if seconds else []
    return f" You lose your seat after {' and '.join(waits) or 'this hand'}."


def _warning(form: FormView, seat: Entrant) -> list[Ping]:
    if seat.away_hands < absence.WARNED_AFTER:
        return []
    text = "you are away, and will soon lose your seat."
    back = replace(form.my_seat_button, label="I'm back")
    return [Ping(f"away {seat.entry} {seat.away_from}", text, back)]


def _watching(form: FormView, table: Table) -> View:
    stop = controls.MY_SEAT.button("Stop watching", form.number, row=1)

    def render() -> Reply:
        reply = public.onlookers_table(form, table)
        text = f"You are watching table {table.number}."
        return replace(reply, text=text, controls=[*table_menu(form, table), stop])

    moment = table.number, table.phase is Phase.RESULT
    asleep = _asleep(controls.WATCH.button("Watch", form.number))
    return View(render, moment, _WATCHERS_LAG, asleep=asleep)


def table_menu(form: FormView, shown: Table) -> list[Menu]:
    tables = {str(number): f"Table {number}" for number in sorted(form.snapshot.field.tables)}
    menu = controls.WATCH.menu(
        "Another table", form.number, choices=tables, chosen=str(shown.number)
    )
    return [replace(menu, row=0)] if len(tables) > 1 else []


def _without_seat(form: FormView, player: Player, entrant: Entrant | None) -> Reply:
    reply = Reply(text=form.out_text(entrant)) if entrant else form.no_seat_reply()
    buttons = [form.more_button]
    if entrant and entrant.last_hand:
        buttons.append(controls.LAST_HAND.button("Last hand", form.number))
    if form.event.stage is EventStage.PLAYING:
        buttons.append(controls.WATCH.button("Watch", form.number))
    return replace(reply, controls=[*buttons, *join_buttons(form, player)])


def _over(form: FormView, entrant: Entrant | None) -> Reply:
    if not form.event.hands:
        return Reply(text=form.called_off_text())
    if not (entrant and entrant.bought_in):
        return Reply(text=f"That {form.NOUN} is over.")
    last_hand = controls.LAST_HAND.button("Last hand", form.number, disabled=not entrant.last_hand)
    first, *others = form.result_buttons()
    return Reply(text=form.verdict(entrant), controls=[first, last_hand, *others])


def _asleep(button: Button, pinged_when: str = "") -> Reply:
    """Discord lets a message be edited for only 15 minutes after a press."""
    ping = f" You get a ping when {pinged_when}." if pinged_when else ""
    text = f"This has stopped updating. Press **{button.label}** to bring it back.{ping}"
    return Reply(text=text, controls=[button])
