"""Builds a user's one private message for an event.

For someone at a table, the message is their seat, with their cards and buttons. For anyone else it
shows the table that they are watching, or says why they have no seat.
"""

import math
from collections.abc import Hashable
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import MENTIONS, Ping, View
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.views import controls, public
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.move_buttons import LAST_HAND, seat_buttons
from bot.games.holdem.views.table_picture import picture
from bot.games.holdem.views.table_words import TableWords, not_in_hand, own_turn
from bot.poker.hand import Player
from bot.poker.holdem import lessons
from bot.poker.holdem.betting import Street
from bot.poker.holdem.entrant import CHECK_OR_FOLD, Entrant, News
from bot.poker.holdem.event import absence
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.lessons import Lesson
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Phase, Table, Turn
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Outcome
from bot.text import figures

# Every move changes every seat, which is too many edits at a full table. So a seat may fall a
# little behind, by more for each further person at the table, unless its `_moment` has changed.
_PEOPLE_WITH_NO_LAG = 4
_LAG_SECONDS_PER_PERSON = 0.5
_LAG_FACTOR_IF_FOLDED = 3
_WATCHER_LAG_SECONDS = 3

_ADVANCE_MOVE_DROPPED: dict[News | None, Sentence] = {
    News.PRICE_CHANGED: Sentence("Your move in advance was dropped: the price has changed."),
    News.STREET_ENDED: Sentence("Your move in advance was dropped: that round of betting is over."),
}
# Each lesson must fit on one line of a phone.
_LESSONS = {
    Lesson.BLINDS: Sentence(
        "The two after **D** pay the blinds.",
        context="tip about the D in the picture: at most 34 characters",
    ),
    Lesson.CHECK: Sentence(
        "**Check** stays in, for free.", context="tip that names a button: at most 34 characters"
    ),
    Lesson.CALL: Sentence(
        "**Call** matches the bet.", context="tip that names a button: at most 34 characters"
    ),
    Lesson.FLOP: Sentence("The flop is everyone's to use.", context="tip: at most 34 characters"),
    Lesson.SHOWDOWN: Sentence("Showdown: the best five win.", context="tip: at most 34 characters"),
    Lesson.BIG_BLIND: Sentence(
        "**BB** is the big blind: {big_blind:,}.", context="tip: at most 34 characters"
    ),
    Lesson.EXACTLY_TWO: Sentence(
        "**Exactly two** of your cards play.", context="tip: at most 34 characters"
    ),
}
_BLINDS_OF_TWO_PLAYERS = Sentence(
    "You both must bet a blind.", context="tip: at most 34 characters"
)
_I_AM_BACK = Sentence("I'm back", context="button: at most 10 characters")
_WATCH = Sentence("Watch", context="button that follows a table: at most 10 characters")


def turn_key(turn: Turn) -> str:
    """Returns the key of the ping for this turn, by which the referee asks whether it arrived."""
    return f"turn {turn.hand} {turn.moves}"


def view(
    form: FormView, player: Player, entrant: Entrant | None, watching: int | None
) -> View | None:
    """Returns the user's view, or None if the snapshot is of one table and they are elsewhere.

    `watching` is the number of the table that the user has asked to watch.
    """
    event = form.event
    tables = form.snapshot.field.tables
    if event.stage is EventStage.OVER:
        return View(lambda: _final_reply(form, entrant), is_final=True)
    if entrant and entrant.is_in and (table := event.table_of(entrant)):
        return _seated_view(form, table, entrant)
    if watching and tables:
        # If the watched table has been broken up, the first table is shown instead.
        table = event.table(watching if watching in tables else min(tables))
        return _watching_view(form, table) if table else None
    if not form.snapshot.is_whole:
        return None
    if entrant and entrant.is_in:
        return _waiting_view(form, entrant)
    return View(
        lambda: _without_seat(form, player, entrant),
        event.stage,
        text_gives_way=not entrant,
        pings=form.pings(entrant) if entrant and entrant.missed_start else (),
    )


def join_buttons(form: FormView, player: Player) -> list[Button]:
    """Returns the button that joins the event, or no button if the player may not join."""
    if form.event.why_not_join(player):
        return []
    return [form.join_button(form.event.entrant_of(player))]


def table_menu(form: FormView, shown: Table) -> list[Menu]:
    """Returns the menu of tables to watch, or no menu if there is only one table."""
    tables = {
        str(number): say("Table {number}", number=number)
        for number in sorted(form.snapshot.field.tables)
    }
    if len(tables) <= 1:
        return []
    menu = controls.WATCH.menu(
        say("Another table"), form.number, choices=tables, chosen=str(shown.number)
    )
    return [replace(menu, row=0)]


def _waiting_view(form: FormView, entrant: Entrant) -> View:
    """Returns the view of someone who has entered but is not at a table yet."""
    has_place = form.event.holds(entrant)
    asleep = None
    if has_place:
        asleep = _asleep(form.my_seat_button, say("You get a ping when play starts."))
    return View(
        lambda: form.waiting_reply(entrant),
        moment=(form.event.stage, has_place),
        lag=0 if has_place else _WATCHER_LAG_SECONDS,
        unasked=has_place,
        pings=form.pings(entrant),
        asleep=asleep,
    )


def _seated_view(form: FormView, table: Table, seat: Entrant) -> View:
    hand = table.view(seat.entry)
    button = form.my_seat_button
    turn = None
    if table.turn and table.to_act == seat:
        your_turn = say("{mentions}, it is your turn.", mentions=MENTIONS)
        turn = Ping(turn_key(table.turn), your_turn, button)
    if table.hand:
        if turn and table.is_untimed and table.reminded:
            asleep = _asleep(button, own_turn(table))
        else:
            asleep = _asleep(button, say("You get a ping when it is your turn."))
        play_is_on = say("{mentions}, play is on.", mentions=MENTIONS)
        resume_ping = Ping(f"recall {seat.entry} {form.event.since}", play_is_on, button)
    else:
        asleep = _asleep(button, say("You get a ping when play goes on."))
        resume_ping = None
    return View(
        render=lambda: _seat_reply(form, table, seat),
        moment=_moment(form, table, seat, hand, turn),
        lag=_lag_seconds(table, hand),
        unasked=True,
        turn=turn,
        has_no_clock=table.is_untimed,
        is_time_short=bool(turn and table.reminded),
        pings=[*form.pings(seat), *_absence_warning(form, seat)],
        asleep=asleep,
        resume_ping=resume_ping,
    )


def _is_still_in(hand: SeatView | None) -> bool:
    """Returns whether the reader was dealt this hand and has not folded."""
    if hand is None or hand.player is None:
        return False
    return not hand.betting.folded[hand.player]


def _moment(
    form: FormView, table: Table, seat: Entrant, hand: SeatView | None, turn: Ping | None
) -> Hashable:
    """Returns the facts that the player must see at once whenever any of them changes."""
    facts: dict[str, Hashable] = {
        "is_result": table.phase is Phase.RESULT,
        "advance": seat.advance,
        "away": seat.away,
        "news": seat.news,
        "pause": form.event.pause,
    }
    if hand:
        facts["hand"] = hand.number
        facts["hands_shown"] = len(hand.shown)
    # A new street is urgent only for a player who is still in the hand.
    facts["street"] = table.dealt_to if _is_still_in(hand) else Street.PREFLOP
    if turn:
        facts["turn"] = turn, table.since
    return tuple(facts.items())


def _lag_seconds(table: Table, hand: SeatView | None) -> float:
    people = sum(seat.is_person for seat in table.seats)
    lag = _LAG_SECONDS_PER_PERSON * max(0, people - _PEOPLE_WITH_NO_LAG)
    return lag if _is_still_in(hand) else lag * _LAG_FACTOR_IF_FOLDED


def _seat_reply(form: FormView, table: Table, seat: Entrant) -> Reply:
    hand = table.view(seat.entry)
    equity = form.snapshot.equity.get(table.number, {})
    stack = seat.chips
    if hand and hand.player is not None:
        stack = hand.stacks[hand.player]
    own_lines = [*form.standing(seat, stack), *_automatic_move_lines(form, seat, hand)]
    if hand:
        words = TableWords(table, seat.entry, equity)
        first_line = words.headline()
        title = words.holding(seat)
        stack_and_cost = [_stack_text(stack, hand.betting.blinds.big), *words.cost()]
        lines = [words.board_and_pot(), " · ".join(stack_and_cost), *own_lines]
        if lesson := lessons.due(hand, seat.to_learn):
            lines.append(f"💡 {_lesson_text(lesson, hand)}")
        if showdown := words.showdown():
            lines += showdown
        else:
            lines += [*words.last_moves(), *words.last_result(form.names_if_one_table)]
        if pause := form.pause_text(table):
            lines.append(pause)
    else:
        first_line = form.why_idle(table)
        title = not_in_hand(seat) or say("Between hands", context="title: at most 30 characters")
        lines = [_stack_text(stack, form.event.stakes.blinds.big), *own_lines]
    colour = markup.COLOURS[Outcome.TIED] if table.to_act == seat else public.colour(table)
    embed = markup.embed(title, *lines, *form.notice(), colour=colour)
    extra = form.seat_buttons(seat, stack)
    if seat.away:
        extra.append(controls.MY_SEAT.button(_I_AM_BACK(), form.number, style=ButtonStyle.success))
    elif hand and table.may_show(seat.entry):
        extra.append(
            controls.SHOW.button(
                say("Show", context="button that shows your cards: at most 10 characters"),
                form.number,
                hand.number,
            )
        )
    return Reply(
        embed.set_footer(text=_footer(form, table, seat)),
        first_line,
        picture(table, seat.entry, equity),
        controls=seat_buttons(form.number, table, seat, extra),
    )


def _lesson_text(lesson: Lesson, hand: SeatView) -> str:
    if lesson is Lesson.BLINDS and len(hand.entries) == 2:
        return _BLINDS_OF_TWO_PLAYERS()
    return _LESSONS[lesson](big_blind=hand.betting.blinds.big)


def _stack_text(stack: int, big_blind: int) -> str:
    big_blinds = stack / big_blind
    if 0 < big_blinds < 10:
        figure = figures.number(big_blinds, ".1f")
    else:
        figure = figures.number(int(big_blinds))
    return say("You have **{chips:,}** ({big_blinds} BB)", chips=stack, big_blinds=figure)


def _footer(form: FormView, table: Table, seat: Entrant) -> str:
    parts = [form.hand_footer(table)]
    if table.time_bank:
        bank = int(table.bank_of(seat))
        parts.append(say("Time bank {bank} s, used after {clock} s", bank=bank, clock=table.clock))
    return " · ".join(parts)


def _automatic_move_lines(form: FormView, seat: Entrant, hand: SeatView | None) -> list[str]:
    """Returns what the bot will do on the player's turn, or that it has dropped their choice."""
    if seat.away:
        away = say("**You are away**, and check or fold until you press a button.")
        return [f"{away} {_absence_risk(form, seat)}"]
    if seat.news in _ADVANCE_MOVE_DROPPED:
        return [_ADVANCE_MOVE_DROPPED[seat.news]()]
    if seat.advance is None or hand is None or hand.player is None:
        return []
    if seat.advance == CHECK_OR_FOLD:
        return [say("**You will check or fold.** Press it again to undo.")]
    owed = hand.betting.to_call(hand.player)
    if owed == hand.betting.stacks[hand.player]:
        return [say("**You will call {chips:,} (all in).** Press it again to undo.", chips=owed)]
    if owed:
        return [say("**You will call {chips:,}.** Press it again to undo.", chips=owed)]
    return [say("**You will check.** Press it again to undo.")]


def _absence_risk(form: FormView, seat: Entrant) -> str:
    """Returns whether and when a player who stays away will lose their seat."""
    if not form.event.form.rules.removes_absent:
        return say("You keep your seat, and pay the blinds.")
    hands, seconds = absence.allowance_left(form.event, seat)
    minutes = math.ceil(seconds / 60)
    if hands and seconds:
        return say_count(
            "You lose your seat after {count:,} more hand and {minutes} of play.",
            "You lose your seat after {count:,} more hands and {minutes} of play.",
            hands,
            minutes=say_count("{count:,} minute", "{count:,} minutes", minutes),
        )
    if hands:
        return say_count(
            "You lose your seat after {count:,} more hand.",
            "You lose your seat after {count:,} more hands.",
            hands,
        )
    if seconds:
        return say_count(
            "You lose your seat after {count:,} minute of play.",
            "You lose your seat after {count:,} minutes of play.",
            minutes,
        )
    return say("You lose your seat after this hand.")


def _absence_warning(form: FormView, seat: Entrant) -> list[Ping]:
    if seat.away_hands < absence.WARNED_AFTER:
        return []
    text = say("{mentions}, you are away, and will soon lose your seat.", mentions=MENTIONS)
    back = replace(form.my_seat_button, label=_I_AM_BACK())
    return [Ping(f"away {seat.entry} {seat.away_from}", text, back)]


def _watching_view(form: FormView, table: Table) -> View:
    stop = controls.MY_SEAT.button(
        say("Stop watching", context="button: at most 30 characters"), form.number, row=1
    )

    def render() -> Reply:
        reply = public.onlookers_table(form, table)
        text = form.watching_text(table)
        return replace(reply, text=text, controls=[*table_menu(form, table), stop])

    moment = table.number, table.phase is Phase.RESULT
    asleep = _asleep(controls.WATCH.button(_WATCH(), form.number))
    return View(render, moment, _WATCHER_LAG_SECONDS, asleep=asleep)


def _without_seat(form: FormView, player: Player, entrant: Entrant | None) -> Reply:
    reply = Reply(text=form.out_text(entrant)) if entrant else form.no_seat_reply()
    buttons = [form.more_button]
    if entrant and entrant.last_hand:
        buttons.append(controls.LAST_HAND.button(LAST_HAND(), form.number))
    if form.event.stage is EventStage.PLAYING:
        buttons.append(controls.WATCH.button(_WATCH(), form.number))
    return replace(reply, controls=[*buttons, *join_buttons(form, player)])


def _final_reply(form: FormView, entrant: Entrant | None) -> Reply:
    if not form.event.hands:
        return Reply(text=form.called_off_text())
    if not (entrant and entrant.bought_in):
        return Reply(text=form.WORDS.is_over())
    last_hand = controls.LAST_HAND.button(LAST_HAND(), form.number, disabled=not entrant.last_hand)
    first, *others = form.result_buttons()
    return Reply(text=form.verdict(entrant), controls=[first, last_hand, *others])


def _asleep(button: Button, *more_sentences: str) -> Reply:
    """Returns the last thing that a private message says before the bot can no longer edit it.

    Discord lets a private message be edited for only 15 minutes after the user's last press.
    """
    stopped = say(
        "This has stopped updating. Press **{button}** to bring it back.", button=button.label
    )
    return Reply(text=" ".join([stopped, *more_sentences]), controls=[button])
