import itertools
import json
import random

import pytest

import spanwise
from spanwise import SpanwiseError
from spanwise.summary.rules.selection import NEVER, Rule, best_subset, select


def words_in(text):
    return [
        word.text for word in spanwise.analyze(text, only=["words"]).words if any(map(str.isalnum, word.text))
    ]


def every_summary(text):
    """The summaries of a sentence at each length, as the text of their spans."""
    limits = [None, *range(5, len(text.split()))]
    summaries = (spanwise.summarize(text, max_words=n, faithful=False) for n in limits)
    return [" … ".join(span.text for span in summary.spans) for summary in summaries]


def random_problem(seed):
    chance = random.Random(seed)
    steps = [[NEVER if chance.random() < 0.1 else chance.gauss(0, 1) for _ in range(4)] for _ in range(8)]
    return steps, chance.choices([1, 2], k=7), chance.choice([None, 1, 3, 6])


def all_choices(steps, sizes, limit):
    for kept in itertools.product([0, 1], repeat=len(sizes)):
        score = sum(step[2 * a + b] for step, a, b in zip(steps, (0, *kept), (*kept, 0), strict=True))
        if 0 < sum(itertools.compress(sizes, kept)) <= (limit or 99) and score > NEVER:
            yield score, sum(bit << place for place, bit in enumerate(kept))


def test_the_best_subset_is_the_best_of_all_subsets():
    for seed in range(60):
        steps, sizes, limit = random_problem(seed)
        score, mask = max(all_choices(steps, sizes, limit), default=(NEVER, 0))
        assert best_subset(steps, sizes, limit, 0, 0) == (pytest.approx(score), mask)


def test_with_a_rule_it_is_the_best_of_those_that_obey():
    for seed in range(60):
        steps, sizes, limit = random_problem(seed)
        obeying = [
            each for each in all_choices(steps, sizes, limit) if each[1] & 0b100 or not each[1] & 0b11110
        ]
        assert select(steps, sizes, limit, [Rule(0b100, 0b11110)]) == max(obeying, default=(0, 0))[1]


def test_with_many_rules_it_finds_a_choice_that_obeys_if_there_is_one():
    for seed in range(200):
        chance, (steps, sizes, limit) = random.Random(seed), random_problem(seed)
        rules = [
            Rule(1 << chance.randrange(7) | 1 << chance.randrange(7), chance.getrandbits(7)) for _ in range(3)
        ]
        obeying = [
            mask
            for _, mask in all_choices(steps, sizes, limit)
            if all(mask & word or not mask & scope for word, scope in rules)
        ]
        assert select(steps, sizes, limit, rules) in (obeying or [0])


def test_the_bundled_model_keeps_the_main_clause():
    text = "The city council, which met late on Tuesday, approved a new bridge, a spokesman said."
    summary = spanwise.summarize(text)
    assert summary.text == "The city council approved a new bridge."
    assert [(span.start, span.end) for span in summary.spans] == [(0, 16), (45, 66)]


@pytest.mark.parametrize(
    ("text", "negation", "clause"),
    [
        (
            "The board said on Monday that it had still not approved the merger plan.",
            "not",
            "approved merger",
        ),
        (
            "Despite the rumours, the singer has never performed in this old hall.",
            "never",
            "singer performed",
        ),
        ("The minister didn't, according to two aides, sign the order last week.", "didn't", "sign order"),
        ("The minister did not, however, sign the trade order last week.", "not", "sign order"),
        ("After a long search, police found no evidence of fraud at the bank.", "no", "found evidence"),
        ("None of the passengers, who were asleep, were hurt in the crash.", "None", "passengers hurt"),
        ("She did not say that the factory would close before the winter.", "not", "factory close"),
        ("The company left the talks without signing a deal with the union.", "without", "signing deal"),
        ("the union does n't expect the strike to end before friday , it said .", "n't", "expect strike"),
    ],
)
def test_a_clause_that_is_kept_keeps_its_negation(text, negation, clause):
    for summary in every_summary(text):
        assert negation in summary or not any(word in summary for word in clause.split())


@pytest.mark.parametrize(
    ("text", "wholes"),
    [
        (
            "The Bank of England lent $4.5 billion to Lena van Dam on Friday.",
            ["Bank of England", "$4.5 billion", "Lena van Dam"],
        ),
        (
            "Nearly two hundred and five workers at Johnson & Johnson got 3 per cent more.",
            ["two hundred and five", "Johnson & Johnson", "3 per cent"],
        ),
        (
            "Officials said President Maria Elena Cruz flew home in an old Boeing 737 jet.",
            ["Maria Elena Cruz", "Boeing 737"],
        ),
        (
            "former president barack obama spoke to 1,200 students in new york today.",
            ["barack obama", "1,200", "new york"],
        ),
        (
            "The half that ended Sept. 28, 2024 brought losses, the firm said on 3rd March 2025.",
            ["Sept. 28, 2024", "3rd March 2025"],
        ),
    ],
)
def test_names_numbers_and_dates_are_whole_or_gone(text, wholes):
    for summary, whole in itertools.product(every_summary(text), wholes):
        assert whole in summary or not {whole.split()[0], whole.split()[-1]} & set(summary.split())


def test_max_words_counts_words_as_a_doc_does():
    text = "The well-known firm's owner didn't sell (or so he said) 40% of it. Shares rose; nobody knew why."
    for limit in range(1, 25):
        assert 0 < len(words_in(spanwise.summarize(text, max_words=limit, faithful=False).text)) <= limit
        assert limit < 3 or 0 < len(words_in(spanwise.summarize(text, max_words=limit).text)) <= limit


def test_pairs_train_a_compressor_and_its_output_is_pairs(one_thread, run, tmp_path, stories):
    for suffix, lines in zip((".src", ".tgt"), zip(*stories, strict=True), strict=True):
        (tmp_path / f"a{suffix}").write_text("\n".join(lines))
    tiny = (
        "encoder.size=16",
        "encoder.layers=1",
        "training.epochs=1",
        "training.min_steps=200",
        "training.checks=1",
    )
    assert (
        run(
            "train", "a.src", "--recipe", "compress", "-o", "a.spanwise", *(f"--set={each}" for each in tiny)
        ).code
        == 0
    )
    assert run("summarize", "a.src", "--model", "a.spanwise", "--no-faithful").out.splitlines() == [
        gold for _, gold in stories
    ]

    run("summarize", "a.src", "--model", "a.spanwise", "--no-faithful", "--json", "-o", "b.jsonl")
    assert json.loads((tmp_path / "b.jsonl").read_text().split("\n")[0]).keys() == {"source", "text", "spans"}
    assert spanwise.read("b.jsonl") == spanwise.read("a.src")


def test_chinese_pairs_train_a_compressor_that_keeps_negations(one_thread, tmp_path):
    rows = [
        {"text": f"据报道，{who}昨天终于{did}了那个{what}。", "summary": f"{who}{did}{what}"}
        for who, did, what in itertools.product(("政府", "学校"), ("关闭", "修建"), ("公园", "车站"))
    ]
    (tmp_path / "a.json").write_text(json.dumps(rows * 8))
    docs, model = spanwise.read(tmp_path / "a.json"), tmp_path / "a.spanwise"
    tiny = {"encoder": {"size": 16, "layers": 1}, "training": {"epochs": 1, "min_steps": 400, "checks": 1}}
    spanwise.train(
        docs, dev=docs, recipe="compress", settings=tiny | {"embeddings.lexicon.size": 0}, output=model
    )
    assert spanwise.summarize(rows[0]["text"], model=model).text == "政府关闭公园。"
    assert "没有关闭" in spanwise.summarize("据报道，政府昨天没有关闭那个公园。", model=model).text


def test_a_model_of_entities_is_no_compressor():
    from spanwise.runtime.bundled import bundled_path

    with pytest.raises(SpanwiseError, match=r"is not a compressor\. .*--recipe compress"):
        spanwise.summarize("Some text.", model=bundled_path("en", "entities"))
