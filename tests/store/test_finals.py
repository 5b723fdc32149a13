"""Who may enter a season's final, as it is moved, missed, called off and held again."""

from dataclasses import replace
from datetime import UTC

import pytest

from bot.games.holdem.store import events
from bot.leagues.hooks import TOURNAMENT_HOOKS
from bot.leagues.options import NightOptions
from bot.leagues.repeat import Repeat
from bot.leagues.store import (
    announcements,
    changing,
    finals,
    holding_finals,
    next_night,
    nights,
    opening,
    season_changes,
    seasons,
    stopping,
)
from bot.leagues.store.competitions import CompetitionKey
from bot.leagues.store.season_changes import ChangeDetails, ChangeKind, ManagerAction
from bot.leagues.views import final_views
from bot.poker.hand import Player
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.stages import Ending
from bot.poker.refusal import Refusal
from bot.store import deletion
from bot.store.deletion import DeletionTarget

SERVER, CHANNEL, OTHER_CHANNEL = 9, 70, 71
NOW = 1_800_000_000
HOUR = 3600
START = NOW + 24 * HOUR
ANN, BOB, CAT, DAN, BOSS = (
    Player(user_id, SERVER, name)
    for user_id, name in enumerate(["Ann", "Bob", "Cat", "Dan", "Boss"], start=1)
)
ACTION = ManagerAction(BOSS, NOW, 0)


@pytest.fixture
def write(database):
    database.add_hooks(TOURNAMENT_HOOKS)

    async def write(change, *arguments):
        return await database.write(SERVER, lambda sql: change(sql, *arguments))

    return write


@pytest.fixture(autouse=True)
async def standings(write):
    """Bob and Cat share the second rank."""
    await give(write, {ANN: 30, BOB: 20, CAT: 20, DAN: 10})


async def give(write, points, season=1):
    details = ChangeDetails(ChangeKind.WITH_REASON, reason="earlier nights")
    await write(season_changes.adjust, ACTION, season, points, details)


async def propose(write, last_rank=2, channel_id=CHANNEL, season=1):
    return await write(holding_finals.propose, SERVER, channel_id, season, last_rank)


async def hold(write, starts_at=START, **choices):
    proposal = await propose(write, **choices)
    return await write(holding_finals.open_final, ACTION, proposal, "The final", starts_at)


async def open_final(write):
    [final] = [night for night in await write(nights.open_in, SERVER) if night.is_final]
    return final


async def admitted(write):
    """Has everyone try to enter the open final, and returns those who could."""
    final = await open_final(write)
    entered = []
    for player in (ANN, BOB, CAT, DAN):
        try:
            await write(events.join, final.match, player, 1, NOW)
        except Refusal as refusal:
            assert "not among those who qualified" in str(refusal)
        else:
            entered.append(player)
    return entered


async def stored_finalists(write):
    return await write(lambda sql: sql.value("SELECT count(*) FROM season_finalists"))


async def miss(write, final):
    await write(nights.change_event, final, lambda event: end_event(event, Ending.MISSED, START))


def key_of(night):
    return CompetitionKey(night_number=night.number)


async def test_all_who_share_the_last_rank_are_invited_and_can_enter(write):
    told = final_views.finalists(await propose(write)).text
    assert "**3 qualify:** Ann, Bob and Cat." in told and "more than 2" in told
    await hold(write)
    [invitation] = await write(announcements.waiting, SERVER)
    assert invitation.is_invitation and invitation.pinged == [ANN, BOB, CAT]
    assert await admitted(write) == [ANN, BOB, CAT]


async def test_a_final_keeps_its_finalists_when_it_moves_or_its_season_closes(write):
    final = await hold(write)
    await write(seasons.close, SERVER, 1, "Spring")
    await write(changing.apply_options, ACTION, key_of(final), NightOptions(START + HOUR))
    await write(changing.move_to_channel, ACTION, key_of(final), OTHER_CHANNEL)
    assert await admitted(write) == [ANN, BOB, CAT]
    news = await write(announcements.waiting, SERVER)
    assert [len(each.pinged) for each in news] == [3, 0, 0]


async def test_a_final_that_a_wrong_clock_called_off_comes_back_with_its_finalists(write):
    await miss(write, await hold(write))
    await write(next_night.reopen_one_offs, SERVER, NOW)
    assert await admitted(write) == [ANN, BOB, CAT]


async def test_a_missed_final_does_not_come_back_once_another_is_held(write):
    await miss(write, await hold(write))
    second = await hold(write, channel_id=OTHER_CHANNEL)
    await write(next_night.reopen_one_offs, SERVER, NOW)
    assert await write(nights.open_in, SERVER) == [second]
    assert await stored_finalists(write) == 3


async def test_a_second_final_waits_for_the_first_and_has_its_own_finalists(write):
    first = await hold(write)
    with pytest.raises(Refusal, match="has a final already"):
        await hold(write, channel_id=OTHER_CHANNEL)
    await write(stopping.call_off_night, SERVER, key_of(first), NOW)
    assert await stored_finalists(write) == 0
    assert not await write(finals.shuts_out, first.number, ANN)
    await give(write, {DAN: 15})
    await hold(write)
    assert await admitted(write) == [ANN, DAN]


async def test_only_the_latest_winner_is_named_even_if_they_are_deleted(write):
    for winner in (ANN, BOB):
        night = await hold(write)
        await write(finals.set_winners, await write(finals.find, night.number), [winner])
        await write(stopping.call_off_night, SERVER, key_of(night), NOW)
        assert await write(finals.winners, SERVER, 1) == [winner]
    await write(deletion.begin, DeletionTarget(BOB.user_id), NOW, [events.leave])
    assert await write(finals.winners, SERVER, 1) == []


@pytest.mark.parametrize(
    ("ending", "hands_played", "expected"),
    [
        (Ending.BY_CHIPS, 5, [ANN]),
        (Ending.BY_CHIPS, 0, []),
        (Ending.BY_MANAGER, 5, []),
        (Ending.UNFINISHED, 5, []),
    ],
)
async def test_a_final_that_ends_early_has_a_winner_only_if_it_is_scored(
    write, ending, hands_played, expected
):
    def played_and_ended(event):
        event = event.at(START - 60)
        event = event.join(ANN, 1, START - 60).join(BOB, 1, START - 60).at(START)
        event = event.with_entrant(replace(event.entrant_of(ANN), chosen_hands=hands_played))
        return event.end_early(START, ending)

    final = await hold(write)
    await write(seasons.close, SERVER, 1, "Spring")
    await write(nights.change_event, final, played_and_ended)
    assert await write(finals.winners, SERVER, 1) == expected
    assert await write(finals.winners, SERVER, 2) == []
    assert await write(seasons.past_nights, SERVER, 1) == []


async def test_nobody_takes_the_place_of_a_deleted_finalist(write):
    await hold(write)
    await write(deletion.begin, DeletionTarget(BOB.user_id), NOW, [events.leave])
    assert await admitted(write) == [ANN, CAT]


async def test_a_reset_calls_the_final_off_instead_of_opening_it_to_everyone(write):
    await hold(write)
    await write(deletion.begin, DeletionTarget(server_id=SERVER), NOW, [events.leave])
    assert await write(nights.open_in, SERVER) == []


@pytest.mark.parametrize(
    "options",
    [NightOptions(repeat=Repeat.WEEKLY), NightOptions(computers=1), NightOptions(is_friendly=0)],
)
async def test_a_final_cannot_repeat_take_computers_or_give_points(write, options):
    final = await hold(write)
    with pytest.raises(Refusal, match="final"):
        await write(changing.apply_options, ACTION, key_of(final), options)


async def test_a_final_beside_a_league_has_its_terms_and_leaves_its_night_open_to_all(write):
    options = NightOptions(START, Repeat.WEEKLY, hours=1, chips=700, computers=2, role_id=5)
    weekly = await write(opening.open_competition, SERVER, CHANNEL, options, NOW)
    proposal = await propose(write)
    warnings = [
        "It overlaps" in final_views.ask_to_hold(proposal, [START + offset], UTC).text
        for offset in (-HOUR, -HOUR + 60, HOUR - 60, HOUR)
    ]
    assert warnings == [False, True, True, False]
    plan = (await hold(write)).plan
    assert (plan.terms.chips, plan.computers, plan.role_id) == (700, 0, None)
    assert await admitted(write) == [ANN, BOB, CAT]
    assert (await write(events.join, weekly, DAN, 1, NOW)).entrant_of(DAN)


async def test_a_final_needs_a_time_to_come_a_free_channel_and_two_to_ninety_people(write):
    with pytest.raises(Refusal, match="has passed"):
        await hold(write, starts_at=NOW)
    await write(opening.open_competition, SERVER, OTHER_CHANNEL, NightOptions(), NOW)
    with pytest.raises(Refusal, match="has a tournament already"):
        await propose(write, channel_id=OTHER_CHANNEL)
    await write(seasons.close, SERVER, 1, "Spring")
    await give(write, {ANN: 5}, season=2)
    with pytest.raises(Refusal, match="needs two people"):
        await propose(write, season=2)
    await give(write, {Player(100 + each, SERVER, "Tied"): 5 for each in range(90)}, season=2)
    with pytest.raises(Refusal, match="91 would qualify"):
        await propose(write, season=2)
