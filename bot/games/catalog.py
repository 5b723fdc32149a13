"""The one list of the games, and the tables that are gathered from their parts."""

from bot.games.daily.game import DAILY
from bot.games.draw.game import DRAW
from bot.games.duel.game import DUEL
from bot.games.holdem.game import HOLDEM
from bot.games.parts import GameParts, MatchGameParts
from bot.games.pick.game import PICK

GAMES: tuple[GameParts, ...] = (
    PICK,
    DRAW,
    DUEL,
    HOLDEM,
    DAILY,
)

LEADERBOARDS = {board.key: board for game in GAMES for board in game.leaderboards}
MATCH_RULES = {game.key: game.match for game in GAMES if isinstance(game, MatchGameParts)}
LEAVES = [game.leave for game in GAMES]
# These games come first in /help.
FOR_NEWCOMERS = PICK, HOLDEM
