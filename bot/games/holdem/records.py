"""Hold'em's part in /leaderboard, /history and /stats."""

from bot.games.holdem.store import hooks, results
from bot.games.holdem.store.results import PlayerResult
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

LEAGUE = Leaderboard(
    "holdem",
    "Hold'em league",
    game=results.KEY,
    command="/holdem",
    ranked_by="points",
    score=lambda record: f"{count(record.points, 'point')} · {count(record.hands, 'game')}",
    legend=f"A point for each person that you beat, in your first {COUNTED_A_DAY} games of a day",
)


async def history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    return [_entry(each) for each in await results.of_player(sql, player, until, limit)]


async def stats(sql: Sql, player: Player) -> Stats | None:
    totals, lines = await results.totals_of(sql, player), []
    for form, view in VIEWS.items():
        if theirs := totals.get(form):
            gives_places = FORMS[form].scoring.gives_places
            overall = f"{theirs.wins:,} won" if gives_places else f"net {signed(theirs.net)}"
            lines.append(f"{count(theirs.events, view.NOUN)}, {overall}")
    if league := await LEAGUE.standing(sql, player):
        lines.append(f"Rank **{league.rank:,}** with {count(league.record.points, 'league point')}")
    season = await hooks.season_standing(sql, player)
    if season.rank:
        lines.append(f"Rank **{season.rank:,}** this season, with {count(season.points, 'point')}")
    return Stats(lines, buttons=[controls.STYLE.button("My hold'em", False)]) if totals else None


def _entry(finish: PlayerResult) -> HistoryEntry:
    title, moment = (
        VIEWS[finish.form].NOUN.capitalize(),
        HistoryPosition(finish.finished_at, finish.number),
    )
    hands = count(finish.hands, "hand")
    review = controls.REVIEW.button(f"Review {finish.number}", finish.number)
    if finish.place is None:
        heading = f"{title} {finish.number}: net {signed(finish.net)} at /holdem"
        return HistoryEntry(moment, heading, [hands], review)
    points = finish.earned if finish.season else finish.points
    earned = "not counted in the league" if points is None else count(points, "league point")
    place = f"{ordinal(finish.place)} of {finish.entrants}"
    heading = f"{title} {finish.number}: {place} at {BY_NAME[finish.variant].noun}"
    return HistoryEntry(moment, heading, [f"{hands} · {earned}"], review)
