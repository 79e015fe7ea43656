"""Every veto and every rule has its examples, and one with none fails here."""

import re
from pathlib import Path

import pytest

from spanwise.grammar.folding import fold_text
from spanwise.grammar.vetoes import Vetoes
from spanwise.times.phrases import grammar_of

LANGUAGES = [grammar_of(lang).language for lang in ("zh", "en")]
VETOES = {veto.name: veto for language in LANGUAGES for veto in (*language.vetoes, *language.events)}


def rows(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


def fires(veto, marked):
    before, phrase, after = re.split("[{}]", marked)
    text = before + phrase + after
    return Vetoes([veto]).first(text, fold_text(text), len(before), len(before + phrase)) is not None


def test_each_veto_has_its_examples():
    assert sorted(name for name, *_ in rows("vetoes.txt")) == sorted(VETOES)
    for language in LANGUAGES:
        assert all(VETOES[veto.name] is veto for veto in (*language.vetoes, *language.events))


@pytest.mark.parametrize(("name", "false", "true"), rows("vetoes.txt"))
def test_a_veto_fires_only_where_it_should(name, false, true):
    assert fires(VETOES[name], false)
    assert not fires(VETOES[name], true)


def names_in(item):
    return {item.name}.union(*map(names_in, item.children))


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_each_rule_builds_one_of_the_phrases(lang):
    grammar, used = grammar_of(lang), set()
    for (phrase,) in rows(f"phrases-{lang}.txt"):
        whole = [
            item
            for each, item, _ in grammar.readings(fold_text(phrase), latent=True)
            if each[:2] == (0, len(phrase))
        ]
        assert whole, phrase
        used = used.union(*map(names_in, whole))
    assert {rule.name for rule in grammar.language.rules} - used == set()


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_scan_passes_over_no_word_or_phrase_that_is_a_time(lang):
    grammar = grammar_of(lang)
    for text in (*grammar.vocabulary, *(fold_text(phrase) for (phrase,) in rows(f"phrases-{lang}.txt"))):
        is_time = any(phrase[:2] == (0, len(text)) for phrase, _, _ in grammar.readings(text))
        if is_time and text.isascii() == (lang == "en"):
            assert [island for _, island in grammar.islands(text)] == [text]
