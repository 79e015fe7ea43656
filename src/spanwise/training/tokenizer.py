"""A pretrained tokenizer, changed to read one character at a time."""

import json
from typing import Any


def without_word_starts(tokenizer: str) -> str:
    """Stop a tokenizer, given as JSON, from marking the start of each text as the start of a word.

    SentencePiece would read 京 as "▁" and "京", so a character's first piece would say nothing about it.
    The change is stored with the model, which therefore always reads text as it did in training.
    """
    parts = json.loads(tokenizer)
    _unmark(parts["normalizer"])
    _unmark(parts["pre_tokenizer"])
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def _unmark(step: Any) -> None:
    match step:
        case {"type": "Metaspace"}:
            step["prepend_scheme"] = "never"
        case {"type": "Prepend"}:
            step["prepend"] = ""
        case {"type": "ByteLevel"}:
            step["add_prefix_space"] = False
        case {"normalizers": steps} | {"pretokenizers": steps}:
            for each in steps:
                _unmark(each)
