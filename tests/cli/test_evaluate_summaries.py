"""`evaluate` on texts with their summaries."""

import json
from pathlib import Path

import pytest
from rouge_score.rouge_scorer import RougeScorer

import spanwise

TEXT = "The city council, which met late on Tuesday, approved a new bridge, a spokesman said."
GOLD = "Council approved new bridge."


def test_the_command_and_the_function_give_rouge(run):
    Path("pairs.jsonl").write_text(json.dumps({"text": TEXT, "summary": GOLD}))
    scores = json.loads(run("evaluate", "en", "pairs.jsonl", "--max-words", 7, "--json").out)
    found = spanwise.summarize(TEXT, max_words=7).text
    expected = RougeScorer(["rouge1"], use_stemmer=True).score(GOLD, found)["rouge1"].fmeasure
    assert scores["rouge1"] == pytest.approx(expected)
    assert scores == spanwise.evaluate("en", spanwise.read("pairs.jsonl"), max_words=7)
    assert "ROUGE-L" in run("evaluate", "en", "pairs.jsonl").out
    assert "no list or report" in run("evaluate", "en", "pairs.jsonl", "--errors").err


def test_options_for_summaries_are_refused_on_other_data(run):
    Path("gold.conll").write_text("Omar B-PER\nleft O\n")
    assert "has no summaries" in run("evaluate", "en", "gold.conll", "--max-words", 7).err
