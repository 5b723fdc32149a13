"""The list of games."""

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
JOBS_OF_GAMES = {
    kind: do for game in GAMES if isinstance(game, MatchGameParts) for kind, do in game.jobs.items()
}
LEAVES = [game.leave for game in GAMES]
FOR_NEWCOMERS = PICK, HOLDEM
