from pathlib import Path

import pytest

from bot.config import SetupError, load_settings


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b.c\nDISCORD_GUILD_ID=12\n",
        "\ufeffDISCORD_TOKEN=a.b.c\r\nDISCORD_GUILD_ID=12\r\n",
        "DISCORD_TOKEN=\"a.b.c\"\nDISCORD_GUILD_ID='12'",
        "  DISCORD_TOKEN = a.b.c  \nDISCORD_GUILD_ID= 12 # ours",
        "export DISCORD_TOKEN=a.b.c\nexport DISCORD_GUILD_ID=12\nPOKER_DATABASE=",
        "DISCORD_TOKEN=Bot a.b.c\nDISCORD_GUILD_ID=12",
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    Path(".env").write_bytes(saved.encode())
    settings = load_settings()
    assert (settings.require_token(), settings.server_id) == ("a.b.c", 12)
    assert settings.database == tmp_path / "poker.db"


def test_the_environment_wins_and_loses_the_quotes_that_docker_keeps(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=from.the.file")
    monkeypatch.setenv("DISCORD_TOKEN", '"a.b.c"')
    assert load_settings().token == "a.b.c"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=a.b.c".encode("utf-16"), "UTF-16"),
        ((Path(__file__).parents[1] / ".env.example").read_bytes(), "placeholder"),
        ("DISCORD_TOKEN=“a.b.c”".encode(), "stray character"),
        (b"DISCORD_GUILD_ID=my server", "DISCORD_GUILD_ID must be"),
        (b"DISCORD_GUILD_ID=9999999999999999999", "DISCORD_GUILD_ID must be"),
        (b"POKER_LOG_LEVEL=loud", "POKER_LOG_LEVEL must be"),
        (b"POKER_HANDS_PER_MINUTE=-1", "POKER_HANDS_PER_MINUTE must be"),
        (b'POKER_DATABASE="C:\\bots\\new.db"', "single quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_setting_is_named_in_one_line(saved, cause):
    Path(".env").write_bytes(saved)
    with pytest.raises(SetupError, match=cause) as error:
        load_settings().require_token()
    assert "\n" not in str(error.value)
