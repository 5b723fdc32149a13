"""Builds the menus and questions that open inside a user's private message.

A double tap must do no harm, although its second tap lands on whatever the first tap opened. So a
menu begins with `Back`, and a question's `Yes` is never in the place of the button that asked it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import pager
from bot.chat.reply import Button, Overlay, Reply
from bot.games.holdem.store.hands import spell
from bot.games.holdem.views import controls, hand_equity, public, seat
from bot.games.holdem.views.forms.form_view import ROWS_A_PAGE, FormView
from bot.games.holdem.views.hand_story import story_lines
from bot.pictures.ranking_chart import RankingChart
from bot.poker.cards import Cards
from bot.poker.holdem.analysis.calls import Verdict
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.stages import BRIEF_PAUSE_LASTS, EventStage
from bot.poker.holdem.event.state import State
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Table, Turn
from bot.poker.language import Sentence, say, say_count
from bot.poker.permissions import Actor, Power
from bot.text import story

# A message has five rows, and `Back` takes one of them. Discord allows 25 choices in a menu.
_MOST_MENUS = 4
_CHOICES_PER_MENU = 25

_CANCEL = Sentence("Cancel", context="button: at most 12 characters")


def more(form: FormView, actor: Actor) -> Overlay:
    """Returns the menu behind `More…`, which has everything that the user may do except bet."""
    event = form.event
    number = form.number
    entrant = event.entrant_of(actor.player)
    if event.stage is EventStage.OVER:
        return Overlay()
    buttons = [
        _back(number),
        controls.PLAYERS.button(say("Players", context="button: at most 10 characters"), number, 1),
    ]
    if entrant and entrant.is_in:
        buttons += [
            controls.LEAVE.button(
                say("Leave", context="button that gives up a seat: at most 10 characters"), number
            ),
            *form.player_menu_buttons(entrant),
        ]
    else:
        buttons += seat.join_buttons(form, actor.player)
    buttons += form.common_menu_buttons()
    if entrant and entrant.last_hand:
        buttons.append(
            controls.REVIEW_FROM_SEAT.button(
                say("Review", context="button for a report on your play: at most 10 characters"),
                number,
            )
        )
    for_hosts = []
    if event.allows(actor, Power.PAUSE) and event.stage is EventStage.PLAYING:
        for_hosts.append(_pause_or_resume(event, actor))
    if event.allows(actor, Power.MANAGE):
        if any(each.is_in for each in event.entrants.values()):
            for_hosts.append(
                controls.WHOM_TO_REMOVE.button(
                    say("Remove…", context="button that removes a player: at most 12 characters"),
                    number,
                )
            )
        for_hosts += form.manager_buttons()
    # The newest message in a channel grows upward, so its last row stays under the user's thumb.
    # The hosts' buttons go above that row, where a double tap cannot reach them.
    rows = [*for_hosts, *(replace(button, row=1) for button in buttons)]
    # Someone who has never entered is told why the menu has no button to do so.
    why_not_join = None if entrant else event.why_not_join(actor.player)
    return Overlay(why_not_join, rows)


def question(text: str, number: int, *answers: Button, details: Sequence[str] = ()) -> Overlay:
    """Returns a question with its answers in red, followed by `Cancel`.

    The question takes the table's place, since on a phone the table would part it from its answers.
    """
    red_answers = [replace(answer, style=ButtonStyle.danger) for answer in answers]
    buttons = [*red_answers, controls.MY_SEAT.button(_CANCEL(), number)]
    return Overlay("\n".join([f"**{text}**", *details]), instead=Reply(controls=buttons))


def confirm_move(number: int, turn: Turn, betting: Betting, move: Move) -> Overlay | None:
    """Returns a question if the move is a needless fold or an all-in, and otherwise None."""
    player = betting.turn
    assert player is not None
    if move.folds and not betting.to_call(player):
        text = say("You can check for free. Fold all the same?")
        label = say("Yes, fold", context="button: at most 30 characters")
    elif betting.after(move).actions[-1].all_in:
        text, label = _all_in_question(betting.stacks[player])
    else:
        return None
    yes = controls.SURE_MOVE.button(label, number, *turn, spell(move))
    return _in_place_of_the_moves(text, yes, number)


def confirm_advance_call(number: int, table: Table, seat: Entrant, price: int) -> Overlay | None:
    """Returns a question if a call chosen before the player's turn would put them all in."""
    hand = table.view(seat.entry)
    wait = table.wait_of(seat.entry)
    if hand is None or hand.player is None or wait is None or price == seat.advance:
        return None
    stack = hand.stacks[hand.player]
    if price != hand.betting.price or hand.betting.to_call(hand.player) < stack:
        return None
    text, label = _all_in_question(stack)
    yes = controls.IN_ADVANCE.button(label, number, *wait, price, True)
    return _in_place_of_the_moves(text, yes, number)


def levels(form: FormView) -> Overlay:
    embed = markup.embed(
        say("Levels", context="title of the list of blinds: at most 30 characters"), *form.levels()
    )
    return Overlay(instead=Reply(embed, controls=[_back(form.number)]))


def players(form: FormView, page: int) -> Overlay:
    rows = form.rows()
    start = (page - 1) * ROWS_A_PAGE
    end = start + ROWS_A_PAGE
    lines = rows[start:end] or [say("Nobody.", context="an empty list of players")]
    page_buttons = pager(
        lambda label, to_page: controls.PLAYERS.button(label, form.number, to_page),
        page,
        more=len(rows) > end,
    )
    embed = markup.embed(say("Players", context="title: at most 30 characters"), *lines)
    return Overlay(instead=Reply(embed, controls=[_back(form.number), *page_buttons]))


def last_hand(
    form: FormView, hand: SeatView, holes: Mapping[int, Cards], verdicts: Sequence[Verdict]
) -> Overlay:
    title = say("Hand {number}", number=hand.number, context="title: at most 30 characters")
    embed = markup.embed(title, *story_lines(hand, holes, form.names, verdicts))
    share = controls.SHARE.button(
        say("Share", context="button that posts a hand: at most 10 characters"),
        form.number,
        hand.number,
        False,
    )
    equity = hand_equity.button(form.number, hand.number, holes)
    return Overlay(instead=Reply(embed, controls=[_back(form.number), share, equity]))


def ranking(form: FormView) -> Overlay:
    order = say("Best first. Between two of a sort, higher cards win.")
    embed = markup.embed(
        say("Which hand wins", context="title: at most 30 characters"), *form.variant_rules, order
    )
    return Overlay(instead=Reply(embed, picture=RankingChart(), controls=[_back(form.number)]))


def whom_to_remove(event: State) -> Overlay:
    """Returns the players in alphabetical order, in as many menus as they need."""
    names = story.names(event.entrants.values())
    still_in = [entry for entry, entrant in event.entrants.items() if entrant.is_in]
    still_in.sort(key=lambda entry: names[entry].casefold())
    menus = []
    for index in range(_MOST_MENUS):
        start = index * _CHOICES_PER_MENU
        entries = still_in[start : start + _CHOICES_PER_MENU]
        if not entries:
            break
        if len(still_in) > _CHOICES_PER_MENU:
            prompt = say(
                "From {name}",
                name=names[entries[0]],
                context="a menu of names in alphabetical order, which starts at this one",
            )
        else:
            prompt = say("Choose a player")
        choices = {str(entry): names[entry] for entry in entries}
        menus.append(controls.ASK_TO_REMOVE.menu(prompt, event.number, index, choices=choices))
    return Overlay(
        say("Whom do you want to remove?"), instead=Reply(controls=[*menus, _back(event.number)])
    )


def watching_from_seat(form: FormView, table_number: int) -> Overlay:
    """Returns a still view of another table. The player's seat comes back on their turn."""
    table = form.event.table(table_number) or form.event.tables[0]
    back = replace(_back(form.number), row=1)
    glance = replace(
        public.onlookers_table(form, table), controls=[*seat.table_menu(form, table), back]
    )
    if form.is_final_table:
        return Overlay(say("The final table, as it was when you pressed:"), instead=glance)
    text = say("Table {number}, as it was when you pressed:", number=table.number)
    return Overlay(text, instead=glance)


def _pause_or_resume(event: State, actor: Actor) -> Button:
    if event.is_paused_by_a_host:
        return controls.PAUSE.button(
            say("Resume", context="button that ends a pause: at most 12 characters"),
            event.number,
            False,
        )
    if event.allows(actor, Power.MANAGE):
        return controls.PAUSE.button(
            say("Pause", context="button that pauses play: at most 12 characters"),
            event.number,
            True,
        )
    label = say_count(
        "Pause {count} minute ({pauses} left)",
        "Pause {count} minutes ({pauses} left)",
        BRIEF_PAUSE_LASTS // 60,
        pauses=event.brief_pauses_left,
    )
    return controls.PAUSE.button(label, event.number, True, disabled=not event.brief_pauses_left)


def _all_in_question(stack: int) -> tuple[str, str]:
    """Returns the question, and the label of the button that says yes."""
    text = say_count("Put in all your {count:,} chips?", "Put in all your {count:,} chips?", stack)
    label = say("Yes, all in for {chips:,}", chips=stack, context="button: at most 30 characters")
    return text, label


def _in_place_of_the_moves(text: str, yes: Button, number: int) -> Overlay:
    """Returns a question that replaces the seat's buttons.

    `Fold`, `Call` and `All in` are in the first row, so the question has only `Cancel` there.
    """
    cancel = controls.MY_SEAT.button(_CANCEL(), number, row=0)
    yes = replace(yes, style=ButtonStyle.danger, row=1)
    return Overlay(f"**{text}**", [cancel, yes], is_urgent=True)


def _back(number: int) -> Button:
    return controls.MY_SEAT.button(
        say("Back", context="button that closes a menu: at most 10 characters"), number
    )
