"""The examples give what they say, and the API reference leaves nothing out."""

import ast
import re
from pathlib import Path

import pytest

import spanwise
from spanwise.compat import jieba
from spanwise.options import OPTIONS

DOCS = Path(__file__).parent.parent / "docs"


@pytest.mark.parametrize(
    ("page", "least"),
    [
        ("cookbook.md", 5),
        ("rules.md", 3),
        ("jieba.md", 3),
        ("keywords.md", 3),
        ("redaction.md", 5),
        ("tags.md", 3),
    ],
)
def test_a_page_gives_the_values_in_its_comments(tmp_path, monkeypatch, page, least):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jieba, "dt", jieba.Tokenizer())
    code = "".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))
    lines, names, compared = code.splitlines(), {}, 0
    for statement in ast.parse(code).body:
        source = ast.unparse(statement)
        if expected := lines[statement.end_lineno - 1].partition("  # ")[2]:
            assert eval(source, names) == ast.literal_eval(expected), source
            compared += 1
        else:
            exec(source, names)
    assert compared >= least


def test_the_reference_has_every_public_name_and_option():
    reference = (DOCS / "api.md").read_text("utf-8")
    members = [f"nlp.{name}" for name in dir(spanwise.load()) if not name.startswith("_")]
    assert [name for name in (*spanwise.__all__, *OPTIONS, *members) if f"`{name}" not in reference] == []
