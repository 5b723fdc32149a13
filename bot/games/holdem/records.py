"""Supplies hold'em's lines of /leaderboard, /history and /stats."""

from bot.chat.reply import Button
from bot.games.holdem.store import hooks, results
from bot.games.holdem.store.results import FormTotals, PlayerResult, PlaySoFar
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import VIEWS
from bot.games.holdem.views.forms.words import GAME_WORDS
from bot.games.parts import HistoryEntry, Leaderboard, Stats
from bot.poker.hand import Player
from bot.poker.holdem.event.forms import FORMS
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.holdem.variant import BY_NAME
from bot.poker.language import Sentence, say, say_count
from bot.poker.record import Record
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql
from bot.text.figures import ordinal, signed

# /stats has one row of buttons, and `My hold'em` takes a place in it.
_MOST_OPEN_EVENTS = 4


async def _season_note(sql: Sql, player: Player) -> str | None:
    """Points to /season, which counts differently, if anybody has a rank in the season."""
    season = (await hooks.season_standing(sql, player)).season
    if await sql.hooks(hooks.TournamentHooks).season_leaders(sql, player.server_id, season) is None:
        return None
    return say("The season has its own points. Type `/season` to see them.")


def _score(record: Record) -> str:
    beaten = say_count("{count:,} beaten", "{count:,} beaten", record.points)
    return f"{beaten} · {GAME_WORDS.how_many(record.hands)}"


PLAYERS_BEATEN = Leaderboard(
    "holdem",
    Sentence("Players beaten at hold'em", context="name of a leaderboard"),
    game=results.KEY,
    command="/holdem",
    ranked_by="points",
    score=_score,
    legend=lambda: say_count(
        "The people that you finish ahead of, in your first {count} game of a day",
        "The people that you finish ahead of, in your first {count} games of a day",
        COUNTED_A_DAY,
    ),
    weekly_sentence=lambda winners: say_count(
        "{winners} beat the most players at hold'em: {score:,}.",
        "{winners} beat the most players at hold'em: {score:,}.",
        winners.how_many,
        winners=winners.names,
        score=winners.score,
    ),
    note=_season_note,
)


async def history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    finished = map(_history_entry, await results.of_player(sql, player, until, limit))
    still_on = map(_open_history_entry, await results.so_far(sql, player))
    entries = [entry for entry in (*finished, *still_on) if entry.moment <= until]
    return sorted(entries, key=lambda entry: entry.moment, reverse=True)[:limit]


async def stats(sql: Sql, player: Player) -> Stats | None:
    totals = await results.totals_of(sql, player)
    still_on = (await results.so_far(sql, player))[:_MOST_OPEN_EVENTS]
    if not (totals or still_on):
        return None
    lines = [_totals_line(form, totals[form]) for form in VIEWS if form in totals]
    lines += [f"{_open_heading(play)}: {_open_detail(play)}" for play in still_on]
    if standing := await PLAYERS_BEATEN.standing(sql, player):
        on_board = say_count(
            "Rank **{rank:,}** with {count:,} player beaten",
            "Rank **{rank:,}** with {count:,} players beaten",
            standing.record.points,
            rank=standing.rank,
        )
        lines.append(on_board)
    season = await hooks.season_standing(sql, player)
    if season.rank:
        in_season = say_count(
            "Rank **{rank:,}** this season, with {count:,} point",
            "Rank **{rank:,}** this season, with {count:,} points",
            season.points,
            rank=season.rank,
        )
        lines.append(in_season)
    reviews = [_review_button(play.number) for play in still_on]
    return Stats(
        lines,
        buttons=[
            controls.STYLE.button(
                say("My hold'em", context="button that shows your style of play"), False
            ),
            *reviews,
        ],
    )


def _totals_line(form: str, totals: FormTotals) -> str:
    played = VIEWS[form].WORDS.how_many(totals.events)
    if FORMS[form].scoring.gives_places:
        won = say_count("{count:,} won", "{count:,} won", totals.wins)
        return f"{played}, {won}"
    return f"{played}, {_net(totals.net)}"


def _net(chips: int) -> str:
    return say("net {net}", context="chips won or lost in all", net=signed(chips))


def _hands(hands: int) -> str:
    return say_count("{count:,} hand", "{count:,} hands", hands)


def _review_button(number: int) -> Button:
    label = say(
        "Review {number}", context="button that shows how you played in an event", number=number
    )
    return controls.REVIEW.button(label, number)


def _open_heading(play: PlaySoFar) -> str:
    return VIEWS[play.form].WORDS.still_in_play(number=play.number)


def _open_detail(play: PlaySoFar) -> str:
    hands = _hands(play.hands)
    if FORMS[play.form].scoring.gives_places:
        return hands
    return f"{hands}, {_net(play.net)}"


def _open_history_entry(play: PlaySoFar) -> HistoryEntry:
    """Dates the entry by its first hand, so that it keeps its page as more are played."""
    position = HistoryPosition(play.began_at, play.number)
    review = _review_button(play.number)
    return HistoryEntry(
        position, _open_heading(play), [_open_detail(play)], review, is_still_on=True
    )


def _history_entry(result: PlayerResult) -> HistoryEntry:
    position = HistoryPosition(result.finished_at, result.number)
    title = VIEWS[result.form].WORDS.title(number=result.number)
    hands = _hands(result.hands)
    review = _review_button(result.number)
    if result.place is None:
        heading = say("{title}: net {net} at /holdem", title=title, net=signed(result.net))
        return HistoryEntry(position, heading, [hands], review)

    heading = say(
        "{title}: {place} of {entrants} at {variant}",
        context="as in Game 7: 2nd of 6 at hold'em",
        title=title,
        place=ordinal(result.place),
        entrants=result.entrants,
        variant=BY_NAME[result.variant].noun,
    )
    return HistoryEntry(position, heading, [f"{hands} · {_points(result)}"], review)


def _points(result: PlayerResult) -> str:
    points = result.earned if result.season else result.points
    if points is None:
        return say("no points")
    if result.season:
        return say_count("{count:,} league point", "{count:,} league points", points)
    return say_count("{count:,} player beaten", "{count:,} players beaten", points)
