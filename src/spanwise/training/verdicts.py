"""Warnings that a teacher or a trained model is of little use, with what to try."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from spanwise.errors import SpanwiseWarning
from spanwise.text.controls import harmless
from spanwise.training.examples import CHANCE, Example, size_of

Scores = Mapping[str, Any]  # as `evaluate` gives them

POOR_MODEL, POOR_TEACHER = 0.3, 0.5  # dev F1
FEWEST = 5  # dev spans: a score on fewer says nothing
WORSE = 0.05  # of dev F1, below the base model's
BEHIND = 0.75  # of its teacher's F1
SILENCE = 5000  # characters for each span that a teacher finds


def judge_model(scores: Scores, *, could_adapt: bool) -> None:
    """Warn of a low dev F1, or else of the labels that are never found."""
    if scores["f1"] < POOR_MODEL:
        start = "start from a bundled model with --from zh or --from en, " * could_adapt
        _warn(
            f"The model is of little use: its dev F1 is {_points(scores['f1'])}. Look for faulty labels with "
            f"`spanwise check`, {start}label more text, or train for longer."
        )
    elif missed := [
        label
        for label, each in scores.get("labels", {}).items()
        if each["support"] >= FEWEST and not each["f1"]
    ]:
        _warn(
            f"The model is of little use for {', '.join(missed)}, of which it finds none on dev. "
            "Label more of them, or merge them into another label."
        )


def judge_adapted(before: Scores, after: Scores, rehearsed: Collection[str]) -> None:
    """Warn if the labels that the data marks were found better by the base model."""
    old, new = (_mean_f1(each, rehearsed) for each in (before, after))
    if new < old - WORSE:
        _warn(
            f"The model is of little use: on your labels its dev F1 is {_points(new)}, and the base model's "
            f"{_points(old)}. Keep the base model, or look for faulty labels with `spanwise check`."
        )


def _mean_f1(scores: Scores, without: Collection[str]) -> float:
    """Average the labels' F1, each weighted by its number of gold spans."""
    rows = [each for label, each in scores["labels"].items() if label not in without]
    return float(sum(each["f1"] * each["support"] for each in rows) / max(sum(r["support"] for r in rows), 1))


def judge_teacher(f1: float) -> None:
    if f1 < POOR_TEACHER:
        _warn(
            f"The teacher is of little use: its F1 on your dev data is {_points(f1)}, and a student "
            "learns its mistakes. Train a better teacher, or train on the labelled data alone."
        )


def judge_labelling(taught: Sequence[Example], lang: str, text_lang: str) -> None:
    """Warn if the teacher is for another language than the raw text, or finds next to nothing in it."""
    found = sum(np.count_nonzero(example.spans[:, CHANCE] > 0.5) for example in taught)
    if taught and lang != text_lang:
        _warn(
            f"The teacher is of little use: its language is {lang}, and the text's is {text_lang}. "
            "Give a teacher for the text's language."
        )
    elif (found + 1) * SILENCE < size_of(taught):
        _warn(
            f"The teacher is of little use: it finds {found:,} spans in {size_of(taught):,} characters. "
            "Give text like that which it was trained on, or another teacher."
        )


def judge_student(f1: float, teacher_f1: float) -> None:
    if POOR_MODEL <= f1 < BEHIND * teacher_f1:  # `judge_model` speaks of a lower score
        _warn(
            f"The student is of little use: its F1 is {_points(f1)}, and its teacher's "
            f"{_points(teacher_f1)}. Give it more raw text, or more time."
        )


def _points(f1: float) -> str:
    return f"{100 * f1:.1f}"


def _warn(message: str) -> None:
    warnings.warn(harmless(message), SpanwiseWarning, stacklevel=4)
