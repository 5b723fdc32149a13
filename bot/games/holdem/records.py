"""Supplies hold'em's lines of /leaderboard, /history and /stats."""

from bot.games.holdem.store import hooks, results
from bot.games.holdem.store.results import FormTotals, PlayerResult
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import VIEWS
from bot.games.parts import HistoryEntry, Leaderboard, Stats
from bot.poker.hand import Player
from bot.poker.holdem.event.forms import FORMS
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.holdem.variant import BY_NAME
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql
from bot.text.english import count, ordinal, signed


async def _season_note(sql: Sql, player: Player) -> str | None:
    """Points to /season, which counts differently, if anybody has a rank in the season."""
    season = (await hooks.season_standing(sql, player)).season
    if await sql.hooks(hooks.TournamentHooks).season_leaders(sql, player.server_id, season) is None:
        return None
    return "The season has its own points. Type `/season` to see them."


PLAYERS_BEATEN = Leaderboard(
    "holdem",
    "Players beaten at hold'em",
    game=results.KEY,
    command="/holdem",
    ranked_by="points",
    score=lambda record: f"{record.points:,} beaten · {count(record.hands, 'game')}",
    legend=f"The people that you finish ahead of, in your first {COUNTED_A_DAY} games of a day",
    weekly_sentence="{winners} beat the most players at hold'em: {score:,}.",
    note=_season_note,
)


async def history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    return [_history_entry(result) for result in await results.of_player(sql, player, until, limit)]


async def stats(sql: Sql, player: Player) -> Stats | None:
    totals = await results.totals_of(sql, player)
    if not totals:
        return None
    lines = [_totals_line(form, totals[form]) for form in VIEWS if form in totals]
    if standing := await PLAYERS_BEATEN.standing(sql, player):
        beaten = count(standing.record.points, "player")
        lines.append(f"Rank **{standing.rank:,}** with {beaten} beaten")
    season = await hooks.season_standing(sql, player)
    if season.rank:
        lines.append(f"Rank **{season.rank:,}** this season, with {count(season.points, 'point')}")
    return Stats(lines, buttons=[controls.STYLE.button("My hold'em", False)])


def _totals_line(form: str, totals: FormTotals) -> str:
    played = count(totals.events, VIEWS[form].NOUN)
    if FORMS[form].scoring.gives_places:
        return f"{played}, {totals.wins:,} won"
    return f"{played}, net {signed(totals.net)}"


def _history_entry(result: PlayerResult) -> HistoryEntry:
    position = HistoryPosition(result.finished_at, result.number)
    title = f"{VIEWS[result.form].NOUN.capitalize()} {result.number}"
    hands = count(result.hands, "hand")
    review = controls.REVIEW.button(f"Review {result.number}", result.number)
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
