from bot.games.holdem.store.hands import Gain
from bot.games.holdem.views.hand_list import Order, page_of
from bot.poker.cards import spell
from bot.poker.holdem.analysis.review import net_lines
from bot.poker.holdem.betting import FOLD, Blinds, Stakes
from bot.poker.holdem.hand import HoldemHand, deal
from bot.poker.holdem.variant import HOLDEM
from tests.support.simcord_room.night import Night


def test_the_pages_of_each_order_have_every_hand_once():
    gains = [Gain(hand, chips=hand * 7 % 23 - 11) for hand in range(1, 24)]

    def listed(order):
        return [gain for page in (1, 2, 3) for gain in page_of(gains, order, page).gains]

    assert listed(Order.EARLIEST) == gains and listed(Order.LATEST) == gains[::-1]
    assert [gain.chips for gain in listed(Order.LOST)] == list(range(-11, 12))
    assert listed(Order.WON) == listed(Order.LOST)[::-1]
    assert [page_of(gains, Order.WON, page).number for page in (0, 3, 9)] == [1, 3, 3]


def test_a_net_ignores_top_ups_and_stays_level_while_its_player_is_away():
    def dealt(number, entries):
        betting = HOLDEM.open_betting((2000, 2000), Stakes(Blinds(10, 20)), True)
        return HoldemHand(number, entries, deal(bytes(32), 1, number, 2), betting)

    folded = [dealt(1, (1, 2)), dealt(2, (1, 3)), dealt(3, (1, 2))]
    lines = net_lines([*(hand.after(FOLD) for hand in folded), dealt(4, (2, 1))])
    assert lines == {
        1: [(0, 0), (1, 10), (2, 20), (3, 30)],
        2: [(0, 0), (1, -10), (2, -10), (3, -20)],
        3: [(1, 0), (2, -10)],
    }


async def test_a_review_opens_beside_the_seat_with_only_the_hands_that_are_over(room, ann, bob, cy):
    night = await Night(room, ann, bob).start(form="drop-in")
    assert "not finished a hand" in (await ann.press_id(night.table, "holdem-review:1")).text
    assert "for the players" in (await cy.press_id(night.table, "holdem-hands:1:won:1")).text
    folded = night.hand
    folder = await night.move("Fold")
    await night.wait(6)
    # The second hand's stacks are now stored, though its board has not been shown.
    await night.move("All in")
    await night.move("Call")

    menu = await folder.press(night.table, "More…")
    review = await folder.press(menu, "Review")
    assert review.private and review.id != menu.id and "Hand 2" in folder.look(menu).text
    assert "net so far is **-10**" in review.text and "dealt 1 hand." in review.text
    assert list(review.buttons) == ["Every hand", "Costliest calls", "My seat"]
    assert "when play is over" in (await folder.press_id(review, "holdem-tracker:1")).text

    for command in ("stats", "history"):
        record = await folder.slash(command)
        assert "Table 1, still in play: 1 hand, net -10" in record.text
        assert (await folder.press(record, "Review 1")).text == review.text

    listed = await folder.press(review, "Every hand")
    own = folded.cards.holes[folded.betting.turn]
    assert listed.id == review.id and listed.cards("Hand 1") == spell(own).split()
    assert "**-10**" in listed.text and "Hand 2" not in listed.text
    by_loss = await folder.choose(listed, "Order", "lost")
    story = await folder.choose(by_loss, "Read a hand", "Hand 1")
    assert "Hand 1 of table 1" in story.text and "Review" in story.buttons
    again = await folder.press(story, "Back")
    assert [each.value for each in again.menus[0].options if each.default] == ["lost"]
    assert "out of date" in (await folder.press_id(again, "holdem-hands:1:best:1")).text
