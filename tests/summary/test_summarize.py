import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning
from spanwise.evaluation.summaries import evaluate_summaries, score_summaries, summary_lines
from spanwise.summary import summarize_many
from spanwise.summary.rendering import render
from spanwise.summary.sentences import sentences_of

STORY = [
    "It was a warm and pleasant afternoon for this time of year.",
    "A flood destroyed the old bridge in the valley on Monday, officials said.",
    "The flood also closed two roads near the bridge, according to the police.",
    "Engineers will rebuild the valley bridge next spring, a spokesman said.",
]


@pytest.mark.parametrize(
    ("text", "kept", "expected"),
    [
        ("On Monday, the firm (a bank) closed its doors.", "the firm closed", "The firm closed."),
        ("The firm (a bank) closed, it said!", "The firm a bank closed", "The firm (a bank) closed!"),
        ('He called it "a very bad idea" today.', "He called it a bad idea", "He called it a bad idea."),
        ('He called it "a bad idea" today.', "He called it a bad idea", 'He called it "a bad idea".'),
        ("After years of war, peace came.", "After years peace came", "After years, peace came."),
        ("Ann, our cook, left for the U.S. today.", "Ann left for the U.S.", "Ann left for the U.S."),
        ("Ann left early; then Bob stayed.", "Ann left Bob stayed", "Ann left; Bob stayed."),
        (
            "Now iPhones\ncost $5 in the players' bar.",
            "iPhones cost $5 in the players bar",
            "iPhones cost $5 in the players' bar.",
        ),
        ("昨天，政府终于关闭了“公园”。", "政府 关闭 公园", "政府关闭“公园”。"),
    ],
)
def test_punctuation_follows_the_kept_words(text, kept, expected):
    [sentence] = sentences_of(text, "en" if text.isascii() else "zh")
    words = {place: word for place, word in enumerate(sentence.words) if word.text in kept.split()}
    assert render(sentence, words) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", ""), (" \n", ""), ("?!", ""), ("Hello", "Hello"), (" I love you! ", "I love you!")],
)
def test_next_to_nothing_stays_as_it_is(text, expected):
    assert spanwise.summarize(text).text == spanwise.summarize(text, max_words=3).text == expected


def test_sentences_are_each_shortened_in_order():
    alone = [spanwise.summarize(sentence) for sentence in STORY]
    assert summarize_many(STORY) == alone
    assert spanwise.summarize(" ".join(STORY)).text == " ".join(summary.text for summary in alone)


def test_under_a_limit_the_central_sentences_stay():
    text = " ".join(STORY)
    assert spanwise.summarize(text, max_words=9).text == spanwise.summarize(STORY[1], max_words=9).text
    assert "afternoon" not in spanwise.summarize(text, max_words=18).text


def test_a_repeated_sentence_is_said_once_under_a_limit():
    assert (
        spanwise.summarize(" ".join([STORY[1]] * 50), max_words=40).text == spanwise.summarize(STORY[1]).text
    )


def test_an_endless_sentence_is_read_to_its_end():
    text = "the mayor opened the bridge on a wet morning and " * 300
    spans = spanwise.summarize(text).spans
    assert spans[-1].end > 0.95 * len(text)
    assert sum(len(span.text) for span in spans) < len(text)


def test_a_name_that_does_not_fit_is_reported():
    with pytest.warns(SpanwiseWarning, match="summary is empty. Raise max_words"):
        assert spanwise.summarize("Barack Obama", max_words=1).text == ""


@pytest.mark.filterwarnings("ignore::spanwise.SpanwiseWarning")
@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *"\"'“”()$%.,;-—#\n\u0301\ud800😀²_",
                " ",
                " ",
                " not ",
                "Oslo",
                " an ",
                "cat ",
                "5",
                "n't",
                ". A",
                *(" if ", " said ", " was ", " that ", " and ", "如果", "否认", "的", "在", "公司", "，"),
            ]
        ),
        max_size=60,
    ).map("".join),
    st.sampled_from([None, 1, 4]),
)
def test_any_text_gives_spans_of_itself_in_order(text, max_words):
    spans = spanwise.summarize(text, max_words=max_words).spans
    assert Doc(text, entities=spans).entities == spans
    assert all(one.end <= other.start for one, other in pairwise(spans))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("今天下雨。", {"method": "match"}, "no ready model to summarize Chinese.*spanwise fluency"),
        ("Сегодня идёт дождь.", {}, "no ready model to summarize this text's language.*--method extract"),
        (None, {}, "must be a string"),
        ("a", {"max_words": 0}, "max_words is 0"),
        ("a", {"max_words": 2.5}, "max_words is 2.5"),
        ("a", {"method": "best"}, "no method 'best'"),
        ("a", {"lang": "fr"}, "no language 'fr'"),
        ("a", {"abstractive": True}, "are for contextual matching"),
        ("a", {"method": "match", "fluency_weight": 2}, "from 0 to 1"),
        ("a", {"method": "match", "fluency": "none.fluency"}, "no such model"),
        ("a", {"model": "none.spanwise"}, "no such model"),
    ],
)
def test_bad_input_says_what_to_do(text, options, message):
    with pytest.raises(SpanwiseError, match=message):
        spanwise.summarize(text, **options)


def test_the_command_keeps_a_line_for_each_line(run):
    result = run("summarize", "--max-words", 7, stdin=f"{STORY[1]}\n\n{STORY[3]}\nИдёт дождь\n")
    assert result.out.split("\n")[:-1] == [
        spanwise.summarize(text, max_words=7).text for text in (STORY[1], "", STORY[3])
    ]
    assert result.err.startswith("error: standard input, line 4: There is no ready model")


def test_compression_needs_no_pytorch():
    code = "import spanwise, sys; spanwise.summarize('a b c d e f g'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_scores_are_those_of_rouge_score():
    gold, found = (
        ["Floods destroyed a bridge.", "Roads closed"],
        ["A flood destroyed the bridge.", "It closed roads."],
    )
    scores = score_summaries(STORY[1:3], gold, found)
    for name in ("rouge1", "rouge2", "rougeL"):
        scorer = RougeScorer([name], use_stemmer=True)
        for ours, texts in (
            (scores, found),
            (scores["baseline"], ["A flood destroyed the", "The flood also closed"]),
        ):
            theirs = [scorer.score(*pair)[name].fmeasure for pair in zip(gold, texts, strict=True)]
            assert ours[name] == pytest.approx(sum(theirs) / 2)
    assert (scores["f1"], scores["words"]) == (pytest.approx((6 / 9 + 4 / 5) / 2), 4)
    assert list(summary_lines(scores))[2].startswith("first 4 words")


def test_chinese_is_scored_by_character():
    scores = score_summaries(["政府关闭了公园"], ["政府关闭公园"], ["关闭公园。"])
    assert (scores["rouge1"], scores["rouge2"], scores["words"]) == pytest.approx((0.8, 0.75, 4))


def test_evaluation_takes_the_options_of_summarize():
    docs = [Doc(STORY[1], meta={"summary": spanwise.summarize(STORY[1], max_words=5).text})]
    assert evaluate_summaries(docs, max_words=5)["rouge1"] == 1
    with pytest.raises(SpanwiseError, match="has no summaries"):
        evaluate_summaries([Doc("a")])
