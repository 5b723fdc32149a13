"""Checks that no message shows a card that its reader may not see, or a result not yet stored."""

import re
import tomllib
from collections import defaultdict

from bot.poker.cards import DECK, symbols, unspell
from bot.poker.dealer import top_of_deck
from bot.poker.holdem.betting import Street
from tests.support.standin import uid

_CARDS = {card.symbol: card for card in DECK}
_CARD = re.compile("(?:10|[2-9JQKA])[♣♦♥♠]")
_EVENT = re.compile(r"holdem-[a-z-]+:(\d+)")
_HAND = re.compile(r"(?m)^Hand (\d+)(?: · Blinds|$| of )")
_FIVE_CARD_RESULT = re.compile(r"(?s)(?:Record: |Coach: |Head to head).*Hand (\d+) ·")
_SHARED = re.compile(r"\*\*Player(\d+)x+\*\* shares a hand")
_STORY = re.compile(r"(?m)had the button|^Hand .*: equity$")
_IS_OPEN = """stage = 'over' AND (is_opened OR open_cards OR 2 > (
    SELECT count(*) FROM holdem_seats WHERE event = number AND computer IS NULL AND bought_in
))"""
# These seconds allow for an hour, and for the longest jump of the clock.
_FRESH_FOR = 90 * 60


class Screens:
    def __init__(self, world):
        self.world, self.stored, self.results_seen = world, world.stored, 0
        # This holds the cards of each shared post, by its event and hand.
        self._shared = defaultdict(set)

    def check(self, message):
        text = message.text.replace("\ufe0e", "")
        if text.startswith("Stats"):
            # The page can name an open table, but its best hands are those of the five-card games.
            text = re.sub(r"(?m)^Best hand: .*$", "", text)
        files = [content.decode() for _, content in message.files if content[1:4] != b"PNG"]
        everything = f"{text} {message.data.get('attachments')} {message.controls} {files}"
        cards = {_CARDS[each] for each in _CARD.findall(everything)}
        reader = uid(message.who) if message.private else None
        for seed in re.findall("[0-9a-f]{64}", everything):
            self._check_seed(bytes.fromhex(seed))
        for name, content in message.files:
            if name.endswith(".phhs"):
                self._check_file(content.decode(), reader)
        if not message.private and "Blinds" in text:
            age = self.world.host.age_of(message.message_id)
            assert age < _FRESH_FOR, f"play is shown in a post that is {age / 3600:.1f} hours old"
        if sharer := _SHARED.match(text):
            reader = uid(int(sharer[1]))
        # The list from /history mentions events, but is not about any one of them.
        event = not text.startswith("Your hands") and _EVENT.search(everything)
        if event and (hand := _HAND.search(text)):
            self._check_holdem(int(event[1]), int(hand[1]), reader, cards, text)
        elif event:
            assert not cards, f"cards are shown outside any hand: {text}"
        elif result := _FIVE_CARD_RESULT.search(text):
            self._check_five_cards(int(result[1]), text)
        elif cards and (hand := re.search(r"(?m)^Hand (\d+)", text)):
            self._check_duel(int(hand[1]), reader, cards)

    def _check_seed(self, seed):
        secret = f"""SELECT 1 FROM holdem_events WHERE seed = ?1 AND NOT ({_IS_OPEN})
            UNION SELECT 1 FROM players WHERE seed = ?1 UNION SELECT 1 FROM draws WHERE seed = ?1
            UNION SELECT 1 FROM duels WHERE seed = ?1 AND stage != 'finished'"""
        assert not self.stored.row(secret, seed), "a secret seed is shown"

    def _check_holdem(self, event, number, reader, cards, text):
        hand = self.stored.hand(event, number)
        if hand is None:
            assert self.world.has_just_deleted, f"hand {number} is shown and not stored: {text}"
            return
        if re.search(rf"(?m)^Hand {number}: \*\*", text):
            self.results_seen += 1
            assert hand.is_over, f"a result is shown and not stored: {text}"
            paid = (f"**: {stack:,}" in text for stack in hand.finishing_stacks)
            assert reader or all(paid), f"the stacks shown are not those stored: {text}"
        if _SHARED.match(text):
            self._shared[event, number] |= cards
        if not (leaked := cards - self._may_see(event, hand, reader)):
            return
        assert reader, f"{symbols(leaked)} is shown to everyone: {text}"
        is_private = not _SHARED.match(text)
        is_story = is_private and _STORY.search(text)
        if is_story:
            leaked -= self._shared[event, number]
        if is_story and self._was_alone_with_computers(event, hand, reader):
            leaked -= {card for hole in hand.cards.holes for card in hole}
        may_see_all = is_private and self._is_open(event)
        assert may_see_all or not leaked, f"{symbols(leaked)} is shown to {reader}: {text}"

    def _was_alone_with_computers(self, event, hand, reader):
        seats = "SELECT entry FROM holdem_seats WHERE event = ? AND computer IS NOT NULL"
        computers = {entry for (entry,) in self.stored.rows(seats, event)}
        people = [self.stored.user(event, each) for each in hand.entries if each not in computers]
        return hand.is_over and people == [reader]

    def _check_file(self, text, reader):
        for fields in tomllib.loads(text).values():
            event, hand = fields["table"], self.stored.hand(fields["table"], fields["hand"])
            if hand and not self._is_open(event):
                spelt = re.findall("[2-9TJQKA][cdhs]", " ".join(fields["actions"]))
                leaked = set(unspell(" ".join(spelt))) - self._may_see(event, hand, reader)
                assert not leaked, f"{symbols(leaked)} is in a file for {reader}"

    def _is_open(self, event):
        return self.stored.row(
            f"SELECT 1 FROM holdem_events WHERE number = ? AND {_IS_OPEN}", event
        )

    def _may_see(self, event, hand, reader):
        """Works out from the moves what a reader may see, without the bot's own view of a seat."""
        betting, (holes, board) = hand.betting, hand.cards
        is_showdown = betting.turn is None and betting.folded.count(False) > 1
        dealing = "SELECT dealt_to FROM holdem_tables WHERE event = ? AND hand = ? AND phase = ?"
        runout = self.stored.row(dealing, event, hand.number, "runout")
        street = Street(runout[0]) if runout else Street.RIVER if is_showdown else betting.street
        seen = set(board[: street.cards])
        for entry, hole, folded in zip(hand.entries, holes, betting.folded, strict=True):
            if ((is_showdown or hand.winner_shows) and not folded) or (
                reader and self.stored.user(event, entry) == reader
            ):
                seen.update(hole)
        return seen

    def _check_five_cards(self, number, text):
        self.results_seen += 1
        sides = self.stored.rows("SELECT cards FROM hands WHERE number = ?", number)
        assert sides or self.world.has_just_deleted, f"a result is shown and not stored: {text}"
        for (cards,) in sides:
            assert f"`{symbols(unspell(cards))}`" in text, f"other cards were stored: {text}"

    def _check_duel(self, number, reader, cards):
        duel = self.stored.row("SELECT * FROM duels WHERE number = ? AND stage = 'playing'", number)
        if duel is None:
            return
        deck, theirs = top_of_deck(duel["seed"], duel["interaction_id"]), set()
        for first, side in ((0, "challenger"), (5, "opponent")):
            if duel[f"{side}_id"] == reader:
                drawn = duel[f"{side}_drawn"] * duel[f"{side}_marks"].bit_count()
                theirs = {*deck[first : first + 5], *deck[first + 10 : first + 10 + drawn]}
        assert cards <= theirs, f"{symbols(cards - theirs)} of a duel is shown to {reader}"
