"""Only the ledger changes the record of what has been sent."""

import ast
import typing
from collections.abc import MutableMapping, MutableSequence, MutableSet
from dataclasses import fields
from pathlib import Path

from bot.chat.live import ledger
from bot.chat.live.sent import Message, Reader, Sent

LEDGER = Path(ledger.__file__)
FIELDS = [field for record in (Sent, Message, Reader) for field in fields(record)]


def assignments_to_records(path):
    """Yields each place where a module assigns to, or deletes, a field of one of the records."""
    field_names = {field.name for field in FIELDS}
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(node, ast.Attribute) or isinstance(node.ctx, ast.Load):
            continue
        # Outside `sent.py`, `self` is not a record, though it may have a field of the same name.
        is_another_class = ast.unparse(node.value) == "self" and path.name != "sent.py"
        if node.attr in field_names and not is_another_class:
            yield f"{path.name}:{node.lineno} {ast.unparse(node)}"


def test_only_the_ledger_assigns_to_a_field_of_the_records():
    assert list(assignments_to_records(LEDGER))
    others = [path for path in LEDGER.parent.rglob("*.py") if path != LEDGER]
    assert [place for path in others for place in assignments_to_records(path)] == []


def test_the_records_collections_are_read_only_to_the_type_checker():
    for field in FIELDS:
        kind = typing.get_origin(field.type) or field.type
        assert not issubclass(kind, MutableMapping | MutableSequence | MutableSet), field.name
