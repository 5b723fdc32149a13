"""What a tournament tells a player or a watcher about where things stand."""

from bot.games.holdem.views.forms.catalog import view_of
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import FOLD
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.table import Phase
from tests.chat.holdem.test_views import seen_by, showing
from tests.poker.holdem.events import all_go_in, move, rigged, started, table


def seat_text(event, player):
    _, (reply, *_) = seen_by(event, player.user_id)
    return reply.embed.description


def test_a_place_agrees_with_the_chips_beside_it():
    event, (winner, loser, folder) = rigged(5000, 5000, 4000, form=TOURNAMENT)
    event = move(event, FOLD)
    event = move(event, amounts.all_in(table(event).hand.betting))
    assert "You are all in · 3 left" in seat_text(event, winner)
    event = all_go_in(event)
    while table(event).phase is not Phase.RESULT:
        assert "You are all in · 3 left" in seat_text(event, loser)
        event = event.at(event.deadline)
    assert "You are out · 2 left" in seat_text(event, loser)
    assert "1st of 2 left · Average 7,000" in seat_text(event, winner)
    assert "2nd of 2 left" in seat_text(event, folder)


def test_a_watcher_of_the_last_table_is_told_that_it_is_the_final_table():
    event = started(10, TOURNAMENT)
    snapshot = showing(event)
    assert view_of(snapshot).watching_text(event.tables[1]) == "You are watching table 2."
    one_left = snapshot._replace(field=snapshot.field._replace(tables=[2]))
    assert view_of(one_left).watching_text(event.tables[1]) == "You are watching the final table."
