"""Search mode as a Whoosh analyser. An index stores it by this module's name and that of its tokenizer."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spanwise.compat.jieba import tokenize as find_terms
from spanwise.text.language import has_han

try:
    from whoosh.analysis import STOP_WORDS as _ENGLISH
    from whoosh.analysis import LowercaseFilter, StemFilter, StopFilter, Token, Tokenizer
    from whoosh.lang.porter import stem
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "ChineseAnalyzer needs Whoosh. Install it: pip install whoosh-reloaded", name="whoosh"
    ) from error

STOP_WORDS = frozenset(_ENGLISH) | {"的", "了", "和"}


class ChineseTokenizer(Tokenizer):  # type: ignore[misc]
    """The terms of search mode. As in jieba, a term's position is the offset of its first character."""

    def __call__(
        self, text: str, *, tokenize: bool = True, start_pos: int = 0, start_char: int = 0, **settings: Any
    ) -> Iterator[Any]:
        token = Token(**settings)
        # Whoosh turns `tokenize` off for the text of a prefix, a wildcard or a range.
        for word, start, end in find_terms(text, "search") if tokenize else [(text, 0, len(text))]:
            if not tokenize or has_han(word) or (len(word) > 1 and not word.isspace()):
                token.original = token.text = word
                token.boost, token.stopped = 1.0, False
                token.pos = start_pos + start
                token.startchar, token.endchar = start_char + start, start_char + end
                yield token


def ChineseAnalyzer(
    stoplist: Iterable[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    """Make an analyser that gives search mode's terms in lower case, stemmed, and without stop words."""
    return (
        ChineseTokenizer()
        | LowercaseFilter()
        | StopFilter(stoplist=stoplist or (), minsize=minsize, renumber=False)
        | StemFilter(stemfn=stemfn, cachesize=cachesize)
    )
