"""These commands print answers that need only the rules, with no database and no Discord."""

import re
import sys

from bot.poker import pick
from bot.poker.cards import Cards, spell
from bot.poker.coach import choices
from bot.poker.dealer import commitment, fair_source, top_of_deck
from bot.poker.draw import Draw
from bot.poker.duel import Duel, Side
from bot.poker.hand import Game, Player
from bot.poker.holdem.analysis import shoving
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import read_question
from bot.poker.holdem.analysis.range_equity import shares
from bot.poker.holdem.analysis.ranges import StartingHand, read_range
from bot.poker.holdem.analysis.shoving import Decision, Spot
from bot.poker.holdem.variant import HOLDEM
from bot.poker.odds import odds_table
from bot.poker.reading import folded, read_hand, read_pick, tidy
from bot.poker.refusal import Refusal
from bot.terminal.games import print_showdown


def odds() -> None:
    print(odds_table())


def verify(seed_hex: str, interaction_id: int, card: str | None, game: str | None) -> None:
    if not re.fullmatch("[0-9a-fA-F]{64}", tidy(seed_hex)):
        raise Refusal("A seed is 64 hex digits. Copy it whole from /verify.")
    seed = bytes.fromhex(tidy(seed_hex))
    picked = None if card is None else read_pick(card)
    print(f"Commitment: {commitment(seed)}")
    if picked:
        print_showdown(*pick.deal(picked, fair_source(seed, interaction_id)))
    elif game:
        for label, cards in _whose_cards(Game(game), seed, interaction_id).items():
            print(f"{label}: {spell(cards)}")
    else:
        print(spell(top_of_deck(seed, interaction_id)))


def _whose_cards(game: Game, seed: bytes, interaction_id: int) -> dict[str, Cards]:
    """Deals the game again between placeholder players, and labels each group of cards."""
    if game is Game.DRAW:
        draw = Draw(0, Player(1, 0), seed, interaction_id, 0)
        return {
            "Player": draw.hand,
            "House": draw.house,
            "Player's replacements, in order": draw.replacements,
        }
    duel = Duel(
        0, seed, Side(Player(1, 0)), Side(Player(2, 0)), 0, 0, interaction_id=interaction_id
    )
    cards = {}
    for who, side in zip(("Challenger", "Opponent"), duel.sides, strict=True):
        cards[who] = duel.dealt(side)
        cards[f"{who}'s replacements, in order"] = duel.replacements(side)
    return cards


def coach(hand_text: str, house_text: str) -> None:
    hand, house = read_hand(hand_text), read_hand(house_text)
    if shared := [card for card in hand if card in house]:
        raise Refusal("There is one deck, so both hands cannot hold {cards}.", cards=spell(shared))
    for choice in choices(hand, house):
        odds = f"{choice.wins}/{choice.draws}"
        print(f"{spell(choice.kept) or '(none)':14}  {odds:>13}  {float(choice.chance):7.2%}")


def equity(hands: list[str], board: str, dead: str) -> None:
    asked = read_question(hands, board, dead)
    ranges, holes, dealt, gone, has_board_inline, is_against_any = asked
    # These notes go to standard error, so that a script reads only one line for each player.
    if asked.variant != HOLDEM:
        print(f"Read as {asked.variant.noun}.", file=sys.stderr)
    if is_against_any:
        print("You gave one hand, so it plays against any hand.", file=sys.stderr)
    if has_board_inline:
        print(f"Board: {spell(dealt)}", file=sys.stderr)
    if ranges:
        for each, its_share in zip(ranges, shares(ranges, dealt, gone), strict=True):
            print(f"{its_share:7}  {each.spelling}  {each.size(dealt, gone)}")
        return
    found = equities(holes, dealt, gone, asked.variant)
    for hole, (share, wins, ties, boards) in zip(holes, found, strict=True):
        print(f"{float(share):7.2%}  {spell(hole)}  wins {wins} and ties {ties} of {boards}")


def shove(stack: float, dead: float, hand: str | None) -> None:
    if not (shoving.LEAST_STACK <= stack <= shoving.MOST_STACK and 0 <= dead <= shoving.MOST_DEAD):
        raise Refusal(
            f"It is solved for stacks of {shoving.LEAST_STACK} to {shoving.MOST_STACK} big blinds, "
            f"with up to {shoving.MOST_DEAD} dead."
        )
    held = _starting_hand(hand) if hand else None
    for decision, who in zip(Decision, ("small blind", "big blind"), strict=True):
        spot = Spot(decision, stack, dead)
        verb = f"{decision.name.lower()}s"
        gain = f"; {held} gains {spot.gain(held):+.2f} big blinds over folding" if held else ""
        print(f"The {who} {verb} {spot.share():.1%} of hands{gain}")
    print("This counts chips, and not places.", file=sys.stderr)


def _starting_hand(typed: str) -> StartingHand:
    kinds = set(map(StartingHand.of, read_range([folded(typed)]).combinations))
    if len(kinds) != 1:
        raise Refusal(
            "{typed} is more than one hand. Write it like A2o, 76s, QQ or AsKd.", typed=typed
        )
    return kinds.pop()
