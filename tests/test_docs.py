"""The cookbook's code gives what it says, and the API reference leaves nothing out."""

import ast
import re
from pathlib import Path

import spanwise
from spanwise.options import OPTIONS

DOCS = Path(__file__).parent.parent / "docs"


def test_the_cookbook_gives_the_values_in_its_comments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", (DOCS / "cookbook.md").read_text("utf-8"), re.DOTALL))
    lines, names, compared = code.splitlines(), {}, 0
    for statement in ast.parse(code).body:
        source = ast.unparse(statement)
        if expected := lines[statement.end_lineno - 1].partition("  # ")[2]:
            assert eval(source, names) == ast.literal_eval(expected), source
            compared += 1
        else:
            exec(source, names)
    assert compared >= 5


def test_the_reference_has_every_public_name_and_option():
    reference = (DOCS / "api.md").read_text("utf-8")
    members = [f"nlp.{name}" for name in dir(spanwise.load()) if not name.startswith("_")]
    assert [name for name in (*spanwise.__all__, *OPTIONS, *members) if f"`{name}" not in reference] == []
