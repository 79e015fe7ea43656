"""What a rule gives. Its score ranks the kind of evidence, and is no probability."""

from typing import NamedTuple

CHECKED = 1.0  # it passes its check digit or its numbering plan, or its syntax leaves no doubt
SHAPED = 0.8  # it has the right form, and there is nothing to check
DOUBTFUL = 0.5  # it fails its check, is partly masked, or is known only by the words before it


class Found(NamedTuple):
    start: int
    end: int
    label: str
    score: float
