"""Reads the `pokerbot` command line, and runs the command that it names.

discord.py is slow to import. So that simple commands start quickly, each command that needs it
imports its own modules inside its function.
"""

import argparse
import asyncio
import io
import os
import sys
import zoneinfo
from collections.abc import Callable, Iterator
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from bot import __version__
from bot.clock import Clock
from bot.config import Settings, SetupError, is_discord_id, load_settings
from bot.logs import printable
from bot.poker.periods import Period
from bot.poker.refusal import Refusal
from bot.store.connecting import UnusableDatabase
from bot.store.copies import marks
from bot.store.deletion import DeletionTarget
from bot.store.hands import Selection
from bot.terminal import games, reports

Arguments = argparse.Namespace
# A command returns its exit status. None stands for 0.
Command = Callable[[Arguments], int | None]
AddCommand = Callable[[str, str, Command], argparse.ArgumentParser]

_WHERE_TO_BEGIN = (
    "New here? Begin with `pokerbot demo`, which needs no Discord account. To put the bot in "
    "your server, start it with `pokerbot run`, which asks for what it needs."
)


def main(argv: list[str] | None = None) -> int:
    """Runs a command and returns its exit status, which is 2 if the input or set-up is wrong."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # The system's time zones may be out of date, so only those of the tzdata package are used.
    # Worker processes inherit this choice through the variable.
    os.environ["PYTHONTZPATH"] = ""
    zoneinfo.reset_tzpath([])
    arguments = _parse(argv)
    try:
        status: int | None = arguments.command(arguments)
        sys.stdout.flush()
        return status or 0
    except Refusal as refusal:
        print(refusal.worded(printable), file=sys.stderr)
        return 2
    except (SetupError, UnusableDatabase) as problem:
        for line in str(problem).split("\n"):
            print(printable(line), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has stopped, as `| head` does. Unless the rest of the output is thrown away,
        # Python reports the same error again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        # One cause is a disk that fills up during `pokerbot export > file`.
        print(printable(f"pokerbot could not finish: {error}"), file=sys.stderr)
        return 1


def _parse(argv: list[str] | None) -> Arguments:
    parser = _parser()
    arguments, unknown = parser.parse_known_args(argv)
    if not unknown:
        return arguments
    # argparse does not recognise an optional word after a flag, as in `shove 10 --dead 1 A2o`.
    is_shove_without_hand = "stack" in arguments and not arguments.hand
    if is_shove_without_hand and len(unknown) == 1 and not unknown[0].startswith("-"):
        arguments.hand = unknown[0]
        return arguments
    # The strict parser reports the unknown words and exits.
    return parser.parse_args(argv)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="pokerbot", description="A Discord poker bot.", epilog=_WHERE_TO_BEGIN)
    parser.add_argument("--version", action="version", version=f"pokerbot {__version__}")
    parser.set_defaults(command=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, summary: str, command: Command) -> argparse.ArgumentParser:
        # Options cannot be abbreviated, because a new option could make an abbreviation ambiguous.
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        subparser.set_defaults(command=command)
        return subparser

    _add_bot_commands(add)
    _add_five_card_commands(add)
    _add_holdem_commands(add)
    _add_host_commands(add)
    return parser


def _add_bot_commands(add: AddCommand) -> None:
    add("run", "start the bot, with settings from the environment or .env", _run)
    demo = add("demo", "try the bot in a browser, on a simulated Discord", _demo)
    demo.add_argument(
        "--players",
        type=int,
        choices=range(1, 13),
        default=4,
        metavar="N",
        help="members to switch between, from 1 to 12; 4 by default",
    )
    demo.add_argument(
        "--data", type=Path, metavar="FOLDER", help="keep the demo's data here, to try a restart"
    )
    demo.add_argument("--language", metavar="CODE", help="the server's language, such as de")


def _add_five_card_commands(add: AddCommand) -> None:
    play = add("play", "play pick-a-card here", lambda args: games.play(args.seed))
    play.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same game")

    classify = add("classify", "name a hand", lambda args: games.classify(args.cards, args.ace_low))
    classify.add_argument("--ace-low", action="store_true", help="count A-2-3-4-5 as a straight")
    classify.add_argument("cards", nargs="*", metavar="CARD", help="such as Qh; none to be asked")

    add("odds", "print the exact odds and points of every pick", lambda _: reports.odds())

    coach = add(
        "coach", "rank every choice in a draw", lambda args: reports.coach(args.hand, args.house)
    )
    coach.add_argument("hand", metavar="HAND", help='your cards, in quotes: "4c 4d 9h Js Ad"')
    coach.add_argument("house", metavar="HOUSE", help="the house's cards, in quotes")

    verify = add(
        "verify",
        "deal a hand again",
        lambda args: reports.verify(args.seed, args.interaction_id, args.card, args.game),
    )
    verify.add_argument("seed", metavar="SEED", help="64 hex digits, from /verify")
    verify.add_argument("interaction_id", type=_discord_id, metavar="INTERACTION_ID")
    card_or_game = verify.add_mutually_exclusive_group()
    card_or_game.add_argument("--card", metavar="N", help="the pick; leave it out to see the deck")
    card_or_game.add_argument("--game", choices=["draw", "duel"], help="say whose cards are whose")


def _add_holdem_commands(add: AddCommand) -> None:
    equity = add(
        "equity",
        "give the equity of hold'em hands or ranges, or of Omaha hands",
        lambda args: reports.equity(args.hands, args.board, args.dead),
    )
    equity.add_argument(
        "hands", nargs="+", metavar="HAND", help="one to nine, such as AsAh KdKc or AKs QQ+"
    )
    equity.add_argument(
        "--board", default="", metavar="CARDS", help="three to five, such as Qh7h2c"
    )
    equity.add_argument("--dead", default="", metavar="CARDS", help="known to be out of the deck")

    shove = add(
        "shove",
        "solve shove or fold between the blinds",
        lambda args: reports.shove(args.stack, args.dead, args.hand),
    )
    shove.add_argument("stack", type=float, metavar="STACK", help="the shorter, in big blinds")
    shove.add_argument("hand", nargs="?", metavar="HAND", help="such as A2o or 76s")
    shove.add_argument("--dead", type=float, default=0, metavar="N", help="antes, in big blinds")

    replay = add("replay", "tell and check the hold'em and Omaha hands of a PHH file", _replay)
    replay.add_argument("file", type=Path, metavar="FILE", help="a .phh or .phhs file")


def _add_host_commands(add: AddCommand) -> None:
    board = add("leaderboard", "print the boards from the database", _leaderboard)
    board.add_argument(
        "--by", choices=_LeaderboardNames(), default="wins", metavar="BOARD", help="%(choices)s"
    )
    board.add_argument("--period", choices=[p.value for p in Period], default="all")
    board.add_argument("--server", type=_discord_id, metavar="ID", help="by default, every one")
    board.add_argument("--page", type=_page, default=1, metavar="N", help="ten players a page")

    check = add("doctor", "check the settings, database, token and commands", _doctor)
    check.add_argument("--offline", action="store_true", help="do not ask Discord")
    check.add_argument("--health", action="store_true", help="only whether it runs and is well")

    backup = add("backup", "copy the database, even while people play", _backup)
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")

    restore = add("restore", "list the backups, or put one in the database's place", _restore)
    restore.add_argument("file", type=Path, nargs="?", metavar="FILE", help="none to list them")

    move = add("move", "copy the stopped bot for another machine, where its games go on", _move)
    move.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")

    export = add("export", "write every finished hand to standard output", _export)
    export.add_argument(
        "--format",
        choices=["csv", "phh", "results", "pokerstars"],
        default="csv",
        help="csv, the default, has /poker, /draw and /duel; phh has hold'em's hands, results its "
        "places and points, and pokerstars one player's hands for a tracker",
    )
    export.add_argument("--player", type=_discord_id, metavar="ID", help="for --format pokerstars")
    export.add_argument(
        "--output", type=Path, metavar="FILE", help="a new file; .xlsx keeps ids whole"
    )
    export.add_argument("--server", type=_discord_id, metavar="ID", help="by default, every one")
    export.add_argument("--since", type=_day, metavar="YYYY-MM-DD", help="the first day to include")

    forget = add("forget", "delete all that is stored about a user or a server", _forget)
    forget.add_argument("--user", type=_discord_id, metavar="ID")
    forget.add_argument("--server", type=_discord_id, metavar="ID", help="with --user, only there")
    forget.add_argument("--yes", action="store_true", help="do not ask before deleting a server")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message may quote an argument, and an argument may hold control codes.
        super().error(printable(message))


class _LeaderboardNames:
    """Lists the names only when argparse needs them, because the games import discord.py."""

    def __iter__(self) -> Iterator[str]:
        from bot.games.catalog import LEADERBOARDS

        return iter(LEADERBOARDS)


def _discord_id(text: str) -> int:
    if not is_discord_id(text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not an id; copy its digits from Discord")
    return int(text)


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a day; write it like 2026-12-25"
        ) from None


def _page(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a page; they count from 1")
    return int(text)


def _run(_: Arguments) -> int:
    from bot.app import first_start
    from bot.app.run import run

    settings = load_settings()
    if not settings.has_token and _is_at_a_terminal():
        settings = first_start.ask(settings)
    return run(settings)


def _is_at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _settings_to_open_database() -> Settings:
    """Returns the settings, once it is known that opening the database would not spoil it."""
    settings = load_settings()
    marks.require_own_log(settings.database)
    return settings


def _print_lines(lines: list[str]) -> None:
    print(*map(printable, lines), sep="\n")


def _demo(args: Arguments) -> None:
    if not find_spec("simcord"):
        raise SetupError('The demo needs its extra. In the clone, run: pip install ".[demo]"')
    from bot.app.demo import demo

    demo(args.players, load_settings(), args.data, args.language)


def _replay(args: Arguments) -> int:
    from bot.terminal.replay import tell

    return tell(args.file)


def _leaderboard(args: Arguments) -> None:
    from bot.terminal import host

    database = _settings_to_open_database().database
    asyncio.run(host.leaderboard(database, args.by, Period(args.period), args.server, args.page))


def _doctor(args: Arguments) -> int:
    from bot.app.doctor import doctor, health

    if args.health:
        return health()
    if args.offline:
        return doctor(None)
    from bot.app.doctor_online import ask_discord

    return doctor(ask_discord)


def _backup(args: Arguments) -> None:
    from bot.terminal import host

    asyncio.run(host.backup(_settings_to_open_database().database, args.file))


def _restore(args: Arguments) -> None:
    from bot.terminal import host, restore

    settings = load_settings()
    file = args.file
    if file is None:
        newest = asyncio.run(restore.list_copies(settings.database, settings.backups))
        if newest and _is_at_a_terminal() and host.confirmed("Restore the newest backup now?"):
            file = newest
    if file:
        restoring = restore.restore(settings.database, settings.backups, file, Clock().now())
        _print_lines(asyncio.run(restoring))


def _move(args: Arguments) -> None:
    from bot.terminal.move import move

    settings = _settings_to_open_database()
    _print_lines(asyncio.run(move(settings.database, settings.backups, args.file, Clock().now())))


def _export(args: Arguments) -> None:
    from bot.terminal.export import export

    selection = Selection(args.server, args.since or "")
    asyncio.run(
        export(
            _settings_to_open_database().database, args.format, selection, args.player, args.output
        )
    )


def _forget(args: Arguments) -> None:
    from bot.terminal import host

    settings = _settings_to_open_database()
    deletes_whole_server = args.server and not args.user
    if deletes_whole_server and not args.yes and _is_at_a_terminal():
        print(asyncio.run(host.what_goes_with(settings.database, args.server)))
        if not host.confirmed("Delete it?"):
            print("Nothing was deleted.")
            return
    asyncio.run(
        host.forget(settings.database, settings.backups, DeletionTarget(args.user, args.server))
    )
