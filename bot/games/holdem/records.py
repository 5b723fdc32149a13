"""Supplies hold'em's lines of /leaderboard, /history and /stats."""

from bot.chat.reply import Button
from bot.games.holdem.store import hooks, results
from bot.games.holdem.store.results import FormTotals, PlayerResult, PlaySoFar
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import VIEWS
from bot.games.parts import HistoryEntry, Leaderboard, Stats
from bot.poker.hand import Player
from bot.poker.holdem.event.forms import FORMS
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.holdem.variant import BY_NAME
from bot.poker.language import Sentence, say_count
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql
from bot.text.english import count
from bot.text.figures import ordinal, signed

# /stats has one row of buttons, and `My hold'em` takes a place in it.
_MOST_OPEN_EVENTS = 4


async def _season_note(sql: Sql, player: Player) -> str | None:
    """Points to /season, which counts differently, if anybody has a rank in the season."""
    season = (await hooks.season_standing(sql, player)).season
    if await sql.hooks(hooks.TournamentHooks).season_leaders(sql, player.server_id, season) is None:
        return None
    return "The season has its own points. Type `/season` to see them."


PLAYERS_BEATEN = Leaderboard(
    "holdem",
    Sentence("Players beaten at hold'em", context="name of a leaderboard"),
    game=results.KEY,
    command="/holdem",
    ranked_by="points",
    score=lambda record: f"{record.points:,} beaten · {count(record.hands, 'game')}",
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
        beaten = count(standing.record.points, "player")
        lines.append(f"Rank **{standing.rank:,}** with {beaten} beaten")
    season = await hooks.season_standing(sql, player)
    if season.rank:
        lines.append(f"Rank **{season.rank:,}** this season, with {count(season.points, 'point')}")
    reviews = [_review_button(play.number) for play in still_on]
    return Stats(lines, buttons=[controls.STYLE.button("My hold'em", False), *reviews])


def _totals_line(form: str, totals: FormTotals) -> str:
    played = VIEWS[form].WORDS.how_many(totals.events)
    if FORMS[form].scoring.gives_places:
        return f"{played}, {totals.wins:,} won"
    return f"{played}, net {signed(totals.net)}"


def _review_button(number: int) -> Button:
    return controls.REVIEW.button(f"Review {number}", number)


def _open_heading(play: PlaySoFar) -> str:
    return VIEWS[play.form].WORDS.still_in_play(number=play.number)


def _open_detail(play: PlaySoFar) -> str:
    hands = count(play.hands, "hand")
    if FORMS[play.form].scoring.gives_places:
        return hands
    return f"{hands}, net {signed(play.net)}"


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
    hands = count(result.hands, "hand")
    review = _review_button(result.number)
    if result.place is None:
        heading = f"{title}: net {signed(result.net)} at /holdem"
        return HistoryEntry(position, heading, [hands], review)

    variant = BY_NAME[result.variant].noun
    heading = f"{title}: {ordinal(result.place)} of {result.entrants} at {variant}"
    points = result.earned if result.season else result.points
    if points is None:
        detail = f"{hands} · no points"
    elif result.season:
        detail = f"{hands} · {count(points, 'league point')}"
    else:
        detail = f"{hands} · {count(points, 'player')} beaten"
    return HistoryEntry(position, heading, [detail], review)
