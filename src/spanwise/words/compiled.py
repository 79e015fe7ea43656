"""The segmenter and the rules, on the compiled kernel. These need `kernel.chosen_path` to give one."""

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from spanwise.kernel.matrices import LANES, padded
from spanwise.runtime.memo import Memo
from spanwise.runtime.ngrams import REACH
from spanwise.text.boundaries import CHINESE, IN_PATTERNS, Rules
from spanwise.text.folding import to_codes
from spanwise.text.shapes import known_classes
from spanwise.words.tables import Folded

if TYPE_CHECKING:
    from spanwise.kernel import _native


@cache
def compiled_rules(rules: Rules) -> "_native.Rules":
    from spanwise.kernel import _native

    return _native.Rules(
        classes=known_classes(),
        actions=rules.by_pair,
        in_patterns=IN_PATTERNS,
        by_stretch=Memo(rules.actions_of_stretch),
        by_text=lambda text: rules.actions(to_codes(text)).tobytes(),
    )


def compiled_segmenter(folded: Folded, path: str) -> "_native.Segmenter":
    from spanwise.kernel import _native

    return _native.Segmenter(path=path, **arguments(folded))


def arguments(folded: Folded) -> dict[str, Any]:
    """Make the arguments of the kernel's `Segmenter`, all but the path."""
    hidden = folded.groups[0].shares.shape[2]
    assert hidden % LANES == 0
    return {
        "rules": compiled_rules(CHINESE),
        "keys": folded.features.key_tables(),
        "hidden": hidden,
        "groups": tuple(
            {"key": key, "first": REACH + offset, "offsets": shares.shape[1], "shares": shares}
            for key, offset, shares in folded.groups
        ),
        "weights": padded(folded.weights, folded.weights.shape),
        "bars": np.array(folded.bars),
    }
