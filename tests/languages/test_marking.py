"""Text is marked for translation in a way that can work in every language."""

import ast
from functools import cache
from string import Formatter

from scripts.catalogues import SOURCE, marked_in, marking_calls


@cache
def calls():
    return list(marking_calls())


def gaps_of(file, call):
    english = marked_in(file, call).english
    forms = [english] if isinstance(english, str) else english
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name is not None}


def place(file, call):
    return f"{file.relative_to(SOURCE)}:{call.lineno}"


@cache
def parents_in(file):
    """Maps the position of each call in a file to the nodes around it, innermost first."""
    found = {}

    def visit(node, parents):
        if isinstance(node, ast.Call):
            found[node.lineno, node.col_offset, node.end_lineno, node.end_col_offset] = parents
        for child in ast.iter_child_nodes(node):
            visit(child, (node, *parents))

    visit(ast.parse(file.read_text("utf-8")), ())
    return found


def parents_of(file, call):
    return parents_in(file)[call.lineno, call.col_offset, call.end_lineno, call.end_col_offset]


def test_every_gap_has_a_plain_name():
    unnamed = [
        place(*found) for found in calls() if not all(map(str.isidentifier, gaps_of(*found)))
    ]
    assert calls() and not unnamed


def test_every_gap_is_filled_by_its_sentence_or_by_the_refusal_around_it():
    mismatched = []
    for file, call in calls():
        given = {keyword.arg for keyword in call.keywords} - {"context"}
        if call.func.id == "Sentence" or None in given:
            continue
        around = parents_of(file, call)[0]
        if isinstance(around, ast.Call) and ast.unparse(around.func) in ("Refusal", "Nonsense"):
            given |= {keyword.arg for keyword in around.keywords}
        wanted = gaps_of(file, call)
        if call.func.id == "say_count":
            wanted.discard("count")
        if given != wanted:
            mismatched.append(place(file, call))
    assert not mismatched


def test_nothing_is_said_at_import_when_no_language_is_known():
    said_at_import = [
        place(file, call)
        for file, call in calls()
        if call.func.id != "Sentence"
        and not any(
            isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
            for node in parents_of(file, call)
        )
    ]
    assert not said_at_import
