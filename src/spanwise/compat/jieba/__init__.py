"""jieba's functions on Spanwise's segmenter: `from spanwise.compat import jieba`.

As in jieba, the functions share one `Tokenizer`, `dt`, so added and deleted words belong to the process. They
affect this module alone. `HMM` and `use_paddle` are accepted and change nothing: one model finds both known
and new words.
"""

import logging
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from spanwise.compat.jieba.tokenizer import Tokenizer
from spanwise.compat.jieba.userdict import Source
from spanwise.text.files import PathLike

__all__ = [
    "Tokenizer",
    "add_word",
    "cut",
    "cut_for_search",
    "default_logger",
    "del_word",
    "disable_parallel",
    "dt",
    "enable_paddle",
    "enable_parallel",
    "get_FREQ",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "setLogLevel",
    "set_dictionary",
    "suggest_freq",
    "tokenize",
]

__version__ = "0.42.1"  # the release of jieba that this stands in for

dt = Tokenizer()
default_logger = logging.getLogger("jieba")

_SUBMODULES = ("posseg", "analyse")  # They are built on `dt`, so they are imported when first named.

# These are functions, and not `dt`'s bound methods, so that a pickle holds only their names.


def cut(
    sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
) -> Iterator[str]:
    """Yield the pieces of `sentence`; with `cut_all`, every known word in it, though they overlap."""
    return dt.cut(sentence, cut_all)


def lcut(
    sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
) -> list[str]:
    """Give `cut` as a list."""
    return dt.lcut(sentence, cut_all)


def cut_for_search(sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
    """Yield the terms to index or to look up: the pieces of `sentence`, their parts and their compounds."""
    return dt.cut_for_search(sentence)


def lcut_for_search(sentence: str | bytes, HMM: bool = True) -> list[str]:
    """Give `cut_for_search` as a list."""
    return dt.lcut_for_search(sentence)


def tokenize(
    unicode_sentence: str, mode: str = "default", HMM: bool = True
) -> Iterator[tuple[str, int, int]]:
    """Yield (word, start, end) for each word of `cut`, or with `mode="search"` of `cut_for_search`."""
    return dt.tokenize(unicode_sentence, mode)


def load_userdict(f: Source) -> None:
    """Add the words of a UTF-8 file, given by its path or open. A file with a bad line adds none."""
    dt.load_userdict(f)


def add_word(word: str | bytes, freq: int | str | None = None, tag: str | None = None) -> None:
    """Add a word. With a `freq` it competes with the words that it overlaps, and 0 deletes it."""
    dt.add_word(word, freq, tag)


def del_word(word: str | bytes) -> None:
    """Split `word` from now on, wherever it would have been one piece."""
    dt.del_word(word)


def suggest_freq(segment: str | bytes | Sequence[str | bytes], tune: bool = False) -> int:
    """Give the frequency that keeps a word whole, or splits a tuple of pieces. With `tune`, cut so."""
    return dt.suggest_freq(segment, tune)


def get_FREQ(k: str, d: Any = None) -> Any:
    """Give the frequency of an added word, an estimate for a bundled one, or else `d`."""
    return dt.get_FREQ(k, d)


def set_dictionary(dictionary_path: PathLike) -> None:
    """Take a main dictionary in place of all the words added so far."""
    dt.set_dictionary(dictionary_path)


def initialize(dictionary: PathLike | None = None) -> None:
    """Load the model now, and not at the first cut. `dictionary` is as for `set_dictionary`."""
    dt.initialize(dictionary)


def setLogLevel(log_level: int | str) -> None:
    """Set the level of `default_logger`. Loading logs nothing at any level."""
    default_logger.setLevel(log_level)


def enable_paddle() -> None:
    """Accept the call and install nothing. The words and the tags stay the same."""


def enable_parallel(processnum: int | None = None) -> None:
    """Accept the call and start no process: sending words between processes costs more than cutting them."""


def disable_parallel() -> None:
    """Accept the call. `enable_parallel` leaves nothing to stop."""


def install() -> None:
    """Make `import jieba` give this module. A library that has already imported jieba keeps the real one."""
    this = sys.modules[__name__]
    if sys.modules.get("jieba") is not this:
        for name in [name for name in sys.modules if name.startswith("jieba.")]:
            del sys.modules[name]
        sys.modules["jieba"] = this
        for name in (*_SUBMODULES, "analyse.tfidf", "analyse.textrank"):
            sys.modules[f"jieba.{name}"] = import_module(f"{__name__}.{name}")


def __getattr__(name: str) -> Any:
    if name not in _SUBMODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
