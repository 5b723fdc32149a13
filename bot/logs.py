"""Logs of one line an event, with no secrets in them."""

import logging
import time


class OneLine(logging.Formatter):
    """Escapes line breaks and control codes, so that no text can pose as another event."""

    converter = staticmethod(time.gmtime)

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return printable(line.replace(self._token, "[token]") if self._token else line)


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def start_logging(level: int = logging.INFO, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(token))
    # Libraries never go below INFO: at DEBUG they log whole queries and messages, seeds included.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))  # start-up chatter
    logging.captureWarnings(True)
