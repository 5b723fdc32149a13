"""The one list of the games, and the tables that are gathered from their parts.

The host can turn games off. Whatever a member sees is made from `games_on` and `leaderboards_on`,
which take the `settings` of any context. Whatever keeps or deletes data, or finishes a match, uses
the full tables, so that turning a game off loses nothing.
"""

from bot.config import Settings
from bot.games.daily.game import DAILY
from bot.games.draw.game import DRAW
from bot.games.duel.game import DUEL
from bot.games.holdem.game import HOLDEM
from bot.games.parts import GameParts, Leaderboard, MatchGameParts
from bot.games.pick.game import PICK
from bot.poker.language import Sentence, say

# The keys are the names that POKER_GAMES uses.
GAMES_BY_NAME: dict[str, GameParts] = {
    "poker": PICK,
    "draw": DRAW,
    "duel": DUEL,
    "holdem": HOLDEM,
    "daily": DAILY,
}
GAMES = tuple(GAMES_BY_NAME.values())

LEADERBOARDS = {board.key: board for game in GAMES for board in game.leaderboards}
MATCH_RULES = {game.key: game.match for game in GAMES if isinstance(game, MatchGameParts)}
LEAVES = [game.leave for game in GAMES]
# These games come first in /help.
FOR_NEWCOMERS = PICK, HOLDEM
_TWO_WAYS_TO_START = Sentence(
    "`/poker` deals one quick hand, and `/holdem` opens a table for friends or computers."
)


def games_on(settings: Settings) -> list[GameParts]:
    """Returns the games that the host has chosen. There is always at least one."""
    return [game for name, game in GAMES_BY_NAME.items() if name in settings.games]


def leaderboards_on(settings: Settings) -> dict[str, Leaderboard]:
    """Returns the leaderboards of the games that are on, by their keys."""
    return {board.key: board for game in games_on(settings) for board in game.leaderboards}


def how_to_start(settings: Settings) -> str:
    """Returns a sentence that invites a newcomer to a game that is on."""
    games = games_on(settings)
    if PICK in games and HOLDEM in games:
        return _TWO_WAYS_TO_START()
    return say("Type `/{command}` to play.", command=settings.games[0])


def has_deals_to_verify(settings: Settings) -> bool:
    """Returns whether a game that is on deals from a secret seed, as all but the puzzle do."""
    return games_on(settings) != [DAILY]


def ranks_standard_hands(settings: Settings) -> bool:
    """Returns whether a game that is on ranks hands as usual, as all but pick-a-card do."""
    return games_on(settings) != [PICK]
