"""What people type is read in the server's language, and in English."""

import random
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.commands import timezones
from bot.leagues.paste import reading
from bot.leagues.typed_points import read_adjustment, read_points
from bot.leagues.views import sheet
from bot.leagues.when import read_start, suggest_days, suggest_times
from bot.leagues.when.phrase import Phrase
from bot.leagues.when.translating import english_phrases
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import Betting, Blinds
from bot.poker.language import speaking, spoken
from bot.poker.refusal import Refusal
from bot.text import figures, translations
from tests.chat.holdem.test_when_spellings import UNKNOWN_WORDS, Case

CODES = "es-ES", "pt-BR", "de", "fr"
BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY_NOON = datetime(2027, 1, 13, 12, tzinfo=BERLIN).timestamp()
RUNS = 25
# Each row has a phrase in English, and then in each language of `CODES`.
SAME_STARTS = """
friday 8pm | viernes 20:00 | sexta às 20h | Freitag 20 Uhr | vendredi 20h
saturday 8pm | sábado 20:00 | sábado às 20h | Samstag 20 Uhr | samedi 20h
friday 8.30 pm | viernes a las 20.30 | sexta-feira 20h30 | Fr. 20 Uhr 30 | ven. 20 h 30
9pm | 21:00 | 21h | 21 Uhr | 21h
8pm ET | 20:00 ET | 20h ET | 20 Uhr ET | 20h ET
15 jan 20:00 | 15 ene 20:00 | 15 jan 20h | 15. Jan. 20:00 | 15 janv. 20h
15 january 20:00 | 15 de enero 20:00 | 15 de janeiro 20h | 15. Januar 20:00 | 15 janvier 20h
1 march 8pm | 1º de marzo 20h | 1º de março às 20 horas | 1. Maerz 20Uhr | le 1er mars à 20 heures
8pm 20 jan | 20 horas 20 enero | 20h 20 de janeiro | 20 Uhr 20 Januar | 20h 20 janvier
15th 8pm | el día 15 a las 20 | dia 15 às 20h | am 15. um 20 Uhr | vendredi 15 à 20h
tomorrow 4pm | mañana 16:00 | amanhã às 16h | morgen 16 Uhr | demain 16h
tomorrow 9am | mañana a las 9 de la mañana | amanhã 9 da manhã | morgen früh um 9 | demain matin 9h
friday 8pm | viernes 8 de la tarde | 6ª 8 da noite | Freitagabend um 8 | vendredi 8h du soir
tonight at 9 | esta noche a las 9 | hoje à noite às 9 | heute Abend um 9 | ce soir à 9h
friday 8-10pm | viernes de 20 a 22 | sexta de 20h a 22h | Freitag 20 bis 22 Uhr | ven de 20h à 22h
next friday 8pm | viernes que viene 20h | próxima sexta 20h | nächsten Fr 20h | ven prochain 20h
in 2 hours | en 2 horas | em 2 horas | in 2 Stunden | dans 2 heures
in 50 hours | en 50 horas | em 50 horas | in 50 Stunden | dans 50 heures
in 1h30 | en 1h30 | em 1h30 | in 1h30 | dans 1h30
in 30 min | en media hora | daqui a meia hora | in einer halben Stunde | dans une demi-heure
in 2 days at 20:00 | en 2 días a las 20:00 | em 2 dias às 20h | in 2 Tagen um 20 Uhr
    | dans 2 jours à 20h
every friday 8pm | cada viernes 20:00 | toda sexta às 20h | jeden Freitag 20 Uhr
    | chaque vendredi 20h
fridays 8pm | los viernes 20:00 | às sextas 20h | freitags 20 Uhr | tous les vendredis 20h
every other friday 8pm | cada dos viernes 20:00 | a cada duas sextas às 20h
    | jeden zweiten Freitag 20 Uhr | un vendredi sur deux 20h
every 2 weeks on friday 8pm | cada 2 semanas el viernes 20:00 | a cada 2 semanas na sexta às 20h
    | alle 2 Wochen am Freitag 20 Uhr | toutes les 2 semaines le vendredi 20h
first friday of the month 8pm | primer viernes del mes 20:00 | primeira sexta do mês às 20h
    | erster Freitag im Monat 20 Uhr | premier vendredi du mois 20h
second friday of the month 8pm | segundo viernes del mes 20:00 | segunda sexta do mês às 20h
    | jeden zweiten Freitag im Monat 20 Uhr | deuxième vendredi du mois 20h
second monday of the month 8pm | el 2º lunes de cada mes 20h | segunda segunda do mês 20h
    | am 2. Montag des Monats 20 Uhr | le 2e lundi de chaque mois 20h
last friday of the month 8pm | último viernes del mes 20:00 | última sexta do mês às 20h
    | letzter Freitag im Monat 20 Uhr | le dernier vendredi du mois à 20h
"""
ROWS = [row.split(" | ") for row in SAME_STARTS.replace("\n    |", " |").strip().splitlines()]
# These are the ways to write an hour and its minutes, and then a weekly league.
CLOCKS = {
    "es-ES": ["a las {}:{}", "{}:{} horas"],
    "pt-BR": ["às {}h{}", "{}:{}"],
    "de": ["um {}:{} Uhr", "{} Uhr {}", "{}.{} Uhr"],
    "fr": ["à {}h{}", "{} h {}", "à {} heures {}"],
}
EVERY = {"es-ES": "cada", "pt-BR": "toda", "de": "jeden", "fr": "chaque"}


@pytest.fixture(params=CODES)
def code(request):
    with speak(request.param):
        yield request.param


def speak(code):
    language = translations.load(code)
    assert language.code == code
    return speaking(language)


def read(day, clock=""):
    return read_start(day, clock, BERLIN, WEDNESDAY_NOON)


def starts(typed):
    return [f"{datetime.fromtimestamp(each, BERLIN):%m-%d %H:%M}" for each in read(typed).starts]


def raise_to(typed):
    return amounts.read_raise(typed, Betting.open((5000, 5000), Blinds(10, 20))).raise_to


@pytest.mark.parametrize("code", CODES)
def test_a_phrase_means_what_its_english_means(code):
    without_accents = str.maketrans("áàãéêèíóúüäç", "aaaeeeiouuac")
    for english, *phrases in ROWS:
        meant = read(english)
        phrase = phrases[CODES.index(code)]
        with speak(code):
            for typed in (phrase, phrase.translate(without_accents).upper(), english):
                assert read(typed) == meant, typed


def test_a_seeded_start_is_read_back_unless_it_has_an_unknown_word(code):
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=360)
        start = case.start.replace(hour=max(case.start.hour, 13))
        month = case.chance.choice(spoken().names_of_month(start.month))
        days = [spoken().day(start.date()), f"{start.day} {month} {start.year}"]
        if case.days_ahead < 7:
            weekday = case.chance.choice(spoken().names_of_weekday(start.weekday()))
            days += [weekday, f"{EVERY[code]} {weekday}"]
        day = case.chance.choice(days)
        clock = case.chance.choice(CLOCKS[code]).format(start.hour, f"{start:%M}")
        boxes = case.chance.choice([(day, clock), (f"{day}, {clock}", "")])
        found = read_start(*boxes, start.tzinfo, case.now.timestamp())
        assert found.starts == [start.timestamp()], boxes
        assert bool(found.repeat) == day.startswith(f"{EVERY[code]} "), boxes

        words = f"{day} {clock}".split()
        words.insert(case.chance.randint(0, len(words)), case.chance.choice(UNKNOWN_WORDS))
        with pytest.raises(Refusal):
            read_start(" ".join(words), "", start.tzinfo, case.now.timestamp())


def test_seeded_english_is_still_read_back(code):
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=360)
        day = case.day()
        found = case.read(day, case.clock()).starts
        assert case.start.timestamp() in found, seed
        # "Mar" is also Tuesday in Spanish and French.
        assert len(found) == 1 or "Mar" in day.split(), seed


def test_every_suggested_label_is_read_back(code):
    chance = random.Random(1)
    for weeks in range(0, 52, 4):
        day = date(2027, 1, 14) + timedelta(weeks=weeks, days=chance.randrange(7))
        hour = chance.choice([0, 8, 10, 12, 20])
        [day_label] = suggest_days(day.isoformat(), BERLIN, WEDNESDAY_NOON)
        time_label = suggest_times(f"{hour:02}:30:00", BERLIN, WEDNESDAY_NOON)[0]
        meant = datetime(day.year, day.month, day.day, hour, 30, tzinfo=BERLIN)
        assert read(day_label, time_label).starts == [meant.timestamp()]
        assert suggest_days(day_label, BERLIN, WEDNESDAY_NOON) == [day_label]


def test_suggestions_follow_what_is_typed_in_the_language():
    with speak("es-ES"):
        assert suggest_days("saba", BERLIN, WEDNESDAY_NOON) == ["sábado, 16 de enero de 2027"]
    with speak("de"):
        assert suggest_times("20 Uhr 30", BERLIN, WEDNESDAY_NOON) == ["20:30 (Europe/Berlin)"]


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("es-ES", "mar 20:00", ["01-19 20:00"]),
        ("es-ES", "15 mar 20:00", ["03-15 20:00"]),
        ("es-ES", "mar 19 20:00", ["01-19 20:00", "03-19 20:00"]),
        ("pt-BR", "segunda 20h", ["01-18 20:00"]),
        ("pt-BR", "15 dez 20h", ["12-15 20:00"]),
        ("fr", "20h 30", ["01-13 20:30", "01-30 20:00"]),
        ("de", "friday 8 am", ["01-15 08:00"]),
        ("de", "um 8 am Freitag", ["01-15 20:00", "01-15 08:00"]),
    ],
)
def test_a_word_with_two_meanings_has_each_that_makes_sense(language, typed, meant):
    with speak(language):
        assert starts(typed) == meant


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("es-ES", "15 mar"),
        ("es-ES", "viernes a las 8 y media"),
        ("es-ES", "todos los días 20:00"),
        ("pt-BR", "toda segunda sexta 20h"),
        ("pt-BR", "toda segunda segunda 20h"),
        ("pt-BR", "31 de fevereiro 20h"),
        ("de", "Freitag halb 9"),
        ("de", "Freitag 25 Uhr"),
        ("de", "every other friday of the month 8pm"),
        ("fr", "vendredi 20h et 15"),
        ("fr", "vendredi dernier 20h"),
        ("fr", "vendredi et samedi 20h"),
    ],
)
def test_a_refusal_quotes_what_was_typed(language, typed):
    with speak(language), pytest.raises(Refusal) as refused:
        read(typed)
    quoted = [text.strip('“”„«»" \u00a0\u202f') for text in refused.value.quoted.values()]
    assert quoted and all(text.lower() in typed.lower() for text in quoted)


def test_meanings_that_repeat_differently_are_refused(monkeypatch):
    # No word of these four languages has such meanings, but one in a new catalogue could.
    meanings = [Phrase("friday 8pm"), Phrase("fridays 8pm")]
    monkeypatch.setattr("bot.leagues.when.start.english_phrases", lambda *_, **__: meanings)
    with pytest.raises(Refusal, match="more than one thing"):
        read("")


def test_a_phrase_with_a_great_many_meanings_is_not_translated():
    with speak("es-ES"):
        assert len(english_phrases("mar " * 7)) == 1


def test_tomorrow_is_not_taken_for_the_morning():
    with speak("es-ES"), pytest.raises(Refusal):
        read("viernes mañana 9:00")


def test_a_country_is_found_in_the_language_and_in_english(code):
    brazil, germany = {
        "es-ES": ("Brasil", "Alemania"),
        "pt-BR": ("Brasil", "Alemanha"),
        "de": ("Brasilien", "Deutschland"),
        "fr": ("Brésil", "Allemagne"),
    }[code]
    offered = timezones.suggestions(brazil, WEDNESDAY_NOON)
    [sao_paulo] = [zone for zone in offered if zone.name == "America/Sao_Paulo"]
    assert brazil in sao_paulo.label(WEDNESDAY_NOON)
    for typed in (germany, "Germany"):
        assert timezones.read_zone(typed, WEDNESDAY_NOON) == BERLIN


def test_an_amount_that_is_shown_can_be_typed_back(code):
    assert raise_to(figures.number(1200)) == 1200
    assert [raise_to(typed) for typed in ("1 200", "1,5k", "2,5 BB")] == [1200, 1500, 50]
    word = amounts.word_for_most(Betting.open((5000, 5000), Blinds(10, 20)))
    assert word != "all"
    assert {raise_to(typed) for typed in (word, amounts.ALL_IN_LABEL(), "all")} == {5000}


def test_what_could_be_two_amounts_is_refused(code):
    unclear = ["1.200k", "1,200 BB", "1.200,000", "100 euros"]
    if code == "fr":
        unclear.append("1.200")
    for typed in unclear:
        with pytest.raises(Refusal) as refused:
            raise_to(typed)
        assert typed in refused.value.quoted["typed"]


def test_points_that_are_shown_can_be_typed_back(code):
    unit = {"es-ES": "puntos", "pt-BR": "pontos", "de": "Punkte", "fr": "points"}[code]
    assert read_points(f"{figures.number(1200)} {unit}") == 1200
    assert read_adjustment(f"{figures.signed(-1200)} {unit}: bonus") == (-1200, "bonus")
    with pytest.raises(Refusal):
        read_adjustment("1,5 bonus")


def test_french_points_with_a_plain_space_could_be_two_numbers():
    with speak("fr"), pytest.raises(Refusal):
        read_adjustment("1 200 bonus")


def test_pasted_headings_are_read_in_the_language_and_in_english(code):
    typed = {
        "es-ES": "Jugador;Noches;Puntuación",
        "pt-BR": "Jogador;Noites;Pontuacao",
        "de": "Spieler;Abende;Punkte",
        "fr": "Joueur;Soirées;Total des points",
    }[code]
    for heading in (typed, "Player;Nights;Points", f"{sheet.NAME()};x;{sheet.POINTS()}"):
        [line] = reading.read(f"{heading}\nAnn;3;120").lines
        assert line.readings == [("Ann", ["120"])]
    night = sheet.NIGHT(day="2027-01-15", number=7)
    paste = reading.read(f"name,points,{night},2027-01-22 (tournament 8)")
    assert paste.nights == {("2027-01-15", 7), ("2027-01-22", 8)}
