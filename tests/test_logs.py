import logging

from bot.logs import OneLineFormatter


def test_no_text_can_break_a_line_or_carry_the_token():
    record = logging.makeLogRecord({"msg": "%s", "args": ("Zoë\r\n\u2028\x1b[2J a.b.c",)})
    assert OneLineFormatter("a.b.c").format(record).endswith(r": Zoë\r\n\u2028\x1b[2J [token]")
