import random

import pytest
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import get_entities

from spanwise import Doc, Span
from spanwise.evaluation.scoring import score_spans, score_words


def test_scores_agree_with_seqeval():
    chance = random.Random(0)
    tags = ["O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG"]
    gold = [chance.choices(tags, k=12) for _ in range(60)]
    found = [[tag if chance.random() < 0.8 else chance.choice(tags) for tag in row] for row in gold]

    def spans(row):
        return [Span(start, end + 1, "", label) for label, start, end in get_entities(row)]

    ours = score_spans(zip(map(spans, gold), map(spans, found), strict=True))
    theirs = classification_report(gold, found, output_dict=True)
    assert list(ours["labels"]) == ["LOC", "ORG", "PER"]
    for name, row in (("micro avg", ours), *ours["labels"].items()):
        assert [row[key] for key in ("precision", "recall", "f1", "support")] == pytest.approx(
            [*theirs[name].values()]
        )


def test_words_are_scored_by_place_with_seen_and_unseen_recall():
    gold = Doc("甲乙丙丁戊己", words=[(0, 2), (2, 3), (3, 5), (5, 6)])
    found = Doc("甲乙丙丁戊己", words=[(0, 2), (2, 3), (3, 4), (4, 5), (5, 6)])
    scores = score_words([(gold.words, found.words)], known={"甲乙", "丙"})
    assert scores.pop("labels") == {}
    assert scores == pytest.approx(
        {"precision": 0.6, "recall": 0.75, "f1": 2 / 3, "support": 4}
        | {"unseen_rate": 0.5, "unseen_recall": 0.5, "seen_recall": 1}
    )
