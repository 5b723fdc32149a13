"""The menus and questions that open inside a private message.

A double tap on whatever opened one must do no harm. So a menu begins with `Back`, and a question's
`Yes` is never where the button that asks it was.
"""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import pager
from bot.chat.reply import Button, Overlay, Reply
from bot.games.holdem.store.hands import spell
from bot.games.holdem.views import controls, public, seat
from bot.games.holdem.views.forms.form_view import ROWS_A_PAGE, FormView
from bot.games.holdem.views.hand_story import story_lines
from bot.pictures.ranking_chart import RankingChart
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.stages import BRIEF_PAUSE_LASTS, EventStage
from bot.poker.holdem.event.state import State
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Table, Turn
from bot.poker.permissions import Actor, Power
from bot.text import story

_MENUS, _CHOICES = 4, 25  # that a message has room for


def more(form: FormView, actor: Actor) -> Overlay:
    """All that is not a move."""
    event, number, entrant = form.event, form.number, form.event.entrant_of(actor.player)
    if event.stage is EventStage.OVER:
        return Overlay()
    buttons = [_back(number), controls.PLAYERS.button("Players", number, 1)]
    if entrant and entrant.is_in:
        buttons += [controls.LEAVE.button("Leave", number), *form.player_menu_buttons(entrant)]
    else:
        buttons += seat.join_buttons(form, actor.player)
    buttons += form.common_menu_buttons()
    for_hosts = []
    if event.allows(actor, Power.PAUSE) and event.stage is EventStage.PLAYING:
        for_hosts.append(_pause_or_resume(event, actor))
    if event.allows(actor, Power.MANAGE):
        if any(each.is_in for each in event.entrants.values()):
            for_hosts.append(controls.WHOM_TO_REMOVE.button("Remove…", number))
        for_hosts += form.manager_buttons()
    # The newest message grows upward, so it is the last row that stays under a thumb.
    return Overlay(controls=[*for_hosts, *(replace(button, row=1) for button in buttons)])


def question(text: str, number: int, *answers: Button) -> Overlay:
    cancel = controls.MY_SEAT.button("Cancel", number)
    return Overlay(
        f"**{text}**", [*(replace(a, style=ButtonStyle.danger) for a in answers), cancel]
    )


def confirm_move(number: int, turn: Turn, betting: Betting, move: Move) -> Overlay | None:
    """None for a move that needs no second press."""
    player = betting.turn
    assert player is not None
    if move.folds and not betting.to_call(player):
        text, label = "You can check for free. Fold all the same?", "Yes, fold"
    elif betting.after(move).actions[-1].all_in:
        text, label = _all_in_question(betting.stacks[player])
    else:
        return None
    yes = controls.SURE_MOVE.button(label, number, *turn, spell(move))
    return _in_place_of_the_moves(text, yes, number)


def confirm_advance_call(number: int, table: Table, seat: Entrant, price: int) -> Overlay | None:
    """The same for a call that is chosen before their turn."""
    hand, wait = table.view(seat.entry), table.wait_of(seat.entry)
    if hand is None or hand.player is None or wait is None or price == seat.advance:
        return None
    stack = hand.stacks[hand.player]
    if price != hand.betting.price or hand.betting.to_call(hand.player) < stack:
        return None
    text, label = _all_in_question(stack)
    yes = controls.IN_ADVANCE.button(label, number, *wait, price, True)
    return _in_place_of_the_moves(text, yes, number)


def levels(form: FormView) -> Overlay:
    embed = markup.embed("Levels", *form.levels())
    return Overlay(instead=Reply(embed, controls=[_back(form.number)]))


def players(form: FormView, page: int) -> Overlay:
    rows, skip = form.rows(), (page - 1) * ROWS_A_PAGE
    embed = markup.embed("Players", *rows[skip : skip + ROWS_A_PAGE] or ["Nobody."])
    turning = pager(
        lambda label, to: controls.PLAYERS.button(label, form.number, to),
        page,
        more=len(rows) > skip + ROWS_A_PAGE,
    )
    return Overlay(instead=Reply(embed, controls=[_back(form.number), *turning]))


def last_hand(form: FormView, hand: SeatView) -> Overlay:
    embed = markup.embed(f"Hand {hand.number}", *story_lines(hand, hand.known, form.names))
    share = controls.SHARE.button("Share", form.number, hand.number, False)
    return Overlay(instead=Reply(embed, controls=[_back(form.number), share]))


def ranking(number: int) -> Overlay:
    embed = markup.embed("Which hand wins", "Best first. Between two of a sort, higher cards win.")
    return Overlay(instead=Reply(embed, picture=RankingChart(), controls=[_back(number)]))


def whom_to_remove(event: State) -> Overlay:
    called = story.names(event.entrants.values())
    still_in = [entry for entry, entrant in event.entrants.items() if entrant.is_in]
    still_in.sort(key=lambda entry: called[entry].casefold())
    menus = []
    for index in range(_MENUS):
        if some := still_in[index * _CHOICES : (index + 1) * _CHOICES]:
            choices = {str(entry): called[entry] for entry in some}
            prompt = f"From {called[some[0]]}" if len(still_in) > _CHOICES else "Choose a player"
            menus.append(controls.ASK_TO_REMOVE.menu(prompt, event.number, index, choices=choices))
    return Overlay(
        "Whom do you want to remove?", instead=Reply(controls=[*menus, _back(event.number)])
    )


def watching_from_seat(form: FormView, table_number: int) -> Overlay:
    """A glance, which gives way to their seat when their turn comes."""
    table = form.event.table(table_number) or form.event.tables[0]
    back = replace(_back(form.number), row=1)
    glance = replace(
        public.onlookers_table(form, table), controls=[*seat.table_menu(form, table), back]
    )
    return Overlay(f"Table {table.number}, as it was when you pressed:", instead=glance)


def _pause_or_resume(event: State, actor: Actor) -> Button:
    if event.is_paused_by_a_host:
        return controls.PAUSE.button("Resume", event.number, False)
    if event.allows(actor, Power.MANAGE):
        return controls.PAUSE.button("Pause", event.number, True)
    label = f"Pause {BRIEF_PAUSE_LASTS // 60} minutes ({event.brief_pauses_left} left)"
    return controls.PAUSE.button(label, event.number, True, disabled=not event.brief_pauses_left)


def _all_in_question(stack: int) -> tuple[str, str]:
    return f"Put in all your {stack:,} chips?", f"Yes, all in for {stack:,}"


def _in_place_of_the_moves(text: str, yes: Button, number: int) -> Overlay:
    """Every move that asks is in the first row, so that row has only `Cancel`."""
    cancel = controls.MY_SEAT.button("Cancel", number, row=0)
    yes = replace(yes, style=ButtonStyle.danger, row=1)
    return Overlay(f"**{text}**", [cancel, yes], is_urgent=True)


def _back(number: int) -> Button:
    return controls.MY_SEAT.button("Back", number)
