"""Sets up the log, which has one line for each event and never shows the bot's token."""

import logging
import time


class OneLineFormatter(logging.Formatter):
    """Hides the token and escapes line breaks, so that a user's text cannot fake a log line."""

    converter = staticmethod(time.gmtime)

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        if self._token:
            line = line.replace(self._token, "[token]")
        return printable(line)


def printable(text: str) -> str:
    """Returns the text with its line breaks and control codes written as backslash escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def start_logging(level: int = logging.INFO, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLineFormatter(token))
    # Libraries never go below INFO: at DEBUG they log whole queries and messages, seeds included.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    # At INFO, this logger only lists the steps of logging in.
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))
    logging.captureWarnings(True)
