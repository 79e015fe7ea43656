"""What the bundled segmenter goes through: a teacher, raw text, a student."""

from dataclasses import dataclass
from pathlib import Path

import spanwise
from benchmarks.common import finished, is_trained
from spanwise import Doc

# Two thirds of BERT: the time that it saves labels more text.
TEACHER = {"embeddings.transformer.layers": 8, "training.epochs": 1, "training.checks": 1}


@dataclass(frozen=True)
class Plan:
    teacher: str | Path
    raw: list[str]
    gold: list[Doc]
    dev: list[Doc]
    settings: dict
    sources: tuple[str, ...] = ()
    labels: list[str] | None = None
    recipe: str = "fast"

    def student(self, output: Path, settings: dict | None = None, *, step: int = 1) -> spanwise.Pipeline:
        """Distilled from every `step`th text."""
        nlp = spanwise.distill(
            self.teacher,
            self.raw[::step],
            gold=self.gold[::step],
            dev=self.dev,
            labels=self.labels,
            recipe=self.recipe,
            settings=self.settings | (settings or {}),
            grow_to=0,
            output=output,
            resume=True,
        )
        finished(output)
        return nlp


def teacher(output: Path, train: list[Doc], dev: list[Doc], recipe: str) -> Path:
    """Trained unless it is already there."""
    if not is_trained(output):
        spanwise.train(train, dev=dev, recipe=recipe, settings=TEACHER, output=output, resume=True)
        finished(output)
    return output
