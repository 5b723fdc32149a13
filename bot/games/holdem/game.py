"""Lists hold'em's help, commands, handlers and records for the rest of the bot."""

from bot.chat.interactions.controls import handlers_in
from bot.chat.live.scene import MatchRules
from bot.games.holdem import records, refereeing
from bot.games.holdem.commands import (
    costly_calls,
    equity,
    hand_list,
    hosting,
    looking_back,
    moves,
    opening,
    proof,
    review,
    seating,
    style,
)
from bot.games.holdem.store import events, results
from bot.games.parts import MatchGameParts
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.language import Sentence, say

HOLDEM = MatchGameParts(
    key=results.KEY,
    title=Sentence("Hold'em", context="name of a game"),
    summary=Sentence("**Hold'em:** `/holdem`, with friends or computers"),
    help=lambda: say(
        "`/holdem` opens a game, where everyone has 1,500 chips and the last with any wins. "
        "Set `computers` to play alone with no clock, `form:drop-in` and `blinds:25/50` "
        "for a table where people come and go, or `variant:omaha` for four cards, "
        "of which exactly two play. You play from your **seat**, a "
        "message that only you see. `My seat` brings it back.\n\n"
        "You get two private cards, and five more come to the board for all: three, then one, "
        "then one, with betting before and after each. Your best five of the seven count. "
        "**Check** passes, **Call** matches the bet, **Raise** makes it more, and **Fold** gives "
        "up the hand. The blinds are forced bets.\n\n"
        "If your time runs out you check or fold until your next press. `More…` lets you join "
        "late or leave. In your first {counted} games of a day, each person that you "
        "outlast counts on `/leaderboard`. `/equity` gives the odds of hands or ranges.\n\n"
        "`/tournament` shows the next league night, for up to 90: press `Enter`, and `Check in` "
        "when you are pinged. A manager sets a league up with `/tournament day:every friday 8pm`, "
        "`every other friday` or `last friday of the month`, "
        "and changes it from `/tournament`. `/season` has the standings, how each total came "
        "about, and for a manager `Manage`.",
        counted=COUNTED_A_DAY,
    ),
    commands=[opening.holdem, equity.equity],
    handlers=handlers_in(
        costly_calls,
        hand_list,
        hosting,
        looking_back,
        moves,
        opening,
        proof,
        review,
        seating,
        style,
    ),
    leaderboards=[records.PLAYERS_BEATEN],
    history=records.history,
    stats=records.stats,
    proof=proof.proof,
    leave=events.leave,
    drop_seeds=events.drop_seeds,
    match=MatchRules(
        scene=refereeing.read_scene,
        advance=refereeing.advance,
        resume=events.resume,
        clear=events.clear,
        set_aside=events.set_aside,
    ),
)
