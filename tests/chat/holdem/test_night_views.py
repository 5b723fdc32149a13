"""What a tournament says to those who come late, go out or end it."""

from dataclasses import replace

from bot.games.holdem.store.hooks import FinalDetails, TournamentDetails
from bot.games.holdem.views import overlays, scenes
from bot.games.holdem.views.forms.catalog import view_of
from bot.poker.holdem.betting import FOLD
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.stages import Ending
from bot.poker.permissions import Actor
from tests.chat.holdem.test_views import showing
from tests.poker.holdem.events import PEOPLE, all_go_in, move, next_hand, rigged, seasoned, started
from tests.poker.holdem.test_tournament import START, scheduled

TOO_LATE = "It is too late to enter: entry closed after 15 minutes of play."


def seat_of(event, player):
    return scenes.scene(showing(event), 9).private(player.user_id, None)


def words_of(view):
    reply = view.render()
    return f"{reply.text}\n{reply.embed.description if reply.embed else ''}"


def warnings_of(event, details=None):
    return " ".join(view_of(showing(event)).end_warnings(0, details))


def test_someone_who_did_not_check_in_is_told_how_to_come_in_until_it_is_too_late():
    night = scheduled(3, 2).at(START)
    seat = seat_of(night, PEOPLE[2])
    assert f"Press **Enter late** to come in. Entry closes <t:{START + 900}:R>." in words_of(seat)
    assert len(seat.pings) == 1

    seat = seat_of(replace(night, played=900), PEOPLE[2])
    assert TOO_LATE in words_of(seat) and not seat.pings
    assert "Enter late" not in [button.label for button in seat.render().controls]


def test_a_stranger_who_is_too_late_is_told_so():
    night = replace(started(2, TOURNAMENT), played=900)
    assert TOO_LATE in words_of(seat_of(night, PEOPLE[9]))
    assert overlays.more(view_of(showing(night)), Actor(PEOPLE[9])).text == TOO_LATE


def test_a_player_who_is_out_too_late_to_re_enter_is_told_so():
    night, (_, loser, _) = rigged(1500, 100, 2000, form=TOURNAMENT, chips=1500, reentries=1)
    out = replace(next_hand(all_go_in(night)), played=900)
    assert "Re-entry has closed." in words_of(seat_of(out, loser))


def test_the_question_of_ending_says_who_has_not_played_enough_and_whether_anyone_scores():
    night = next_hand(move(started(3, TOURNAMENT), FOLD, FOLD))
    assert "P0, P1 and P2 would come last" in warnings_of(night)
    assert "Nobody would score" in warnings_of(night)

    night = seasoned(night)
    assert warnings_of(night).startswith("Everyone has played enough")

    night = night.join(PEOPLE[3], 7, 10)
    assert "So far, P3 would come last" in warnings_of(night)
    assert "would score" in warnings_of(night) and "Nobody" not in warnings_of(night)


def test_ending_a_friendly_or_a_final_promises_no_points():
    night = seasoned(next_hand(move(started(3, TOURNAMENT), FOLD, FOLD)))
    friendly = TournamentDetails("Felt", is_friendly=True)
    final = friendly._replace(final=FinalDetails("Spring", 3))
    assert warnings_of(night, friendly).startswith("It is a friendly, so it gives no season points")
    assert warnings_of(night, final).startswith("A final gives no points")
    assert "would have no winner" in warnings_of(started(3, TOURNAMENT), final)

    ended = showing(end_event(night, Ending.BY_CHIPS, 10))
    assert "places and points go by chips" in view_of(ended).how_it_ended()
    assert "points" not in view_of(ended._replace(night=friendly)).how_it_ended()


def test_someone_who_looks_before_the_start_is_told_that_they_have_not_entered():
    assert view_of(showing(scheduled(3, 2))).no_seat_reply().text == "You have not entered."


def test_nothing_stands_between_a_question_and_its_buttons_in_a_seat():
    night = started(3, TOURNAMENT)
    form, seat = view_of(showing(night)), seat_of(night, PEOPLE[0]).render()
    question = overlays.question(form.END_QUESTION(), 1, *form.end_buttons(), details=["Details."])
    shown = question.over(seat)
    assert seat.embed and not shown.embed and not shown.picture
    assert shown.text.endswith(f"**{form.END_QUESTION()}**\nDetails.")
    assert [each.label for each in shown.controls] == [
        "Score by chips",
        "Do not count it",
        "Cancel",
    ]
