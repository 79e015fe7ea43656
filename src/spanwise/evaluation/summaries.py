"""ROUGE, token F1 and length of summaries, beside those of the first words of each text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

import regex

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, require_extra
from spanwise.summary.summarizer import summarize_many
from spanwise.text.language import HAN

_ROUGES = ("rouge1", "rouge2", "rougeL")
_COLUMNS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "f1": "token F1"}
# A Han character, or what stands between spaces without the punctuation at its edges. "#" masks a digit.
_INNER = rf"[[\p{{L}}\p{{N}}\p{{M}}#]--[{HAN}]]"
_WORD = regex.compile(rf"[{HAN}]|{_INNER}+(?:[[\p{{P}}\p{{S}}]--[#\u3000-\uffef]]{_INNER}+)*", regex.VERSION1)


def has_summaries(docs: Sequence[Doc]) -> bool:
    """Tell whether gold documents are texts with their summaries, as the `pairs` reader gives them."""
    labels = {span.label for doc in docs for span in doc.entities or ()}
    return bool(docs) and labels <= {"KEEP"} and all(isinstance(doc.meta.get("summary"), str) for doc in docs)


def evaluate_summaries(docs: Iterable[Doc], **options: Any) -> dict[str, Any]:
    """Summarize each gold document, with the options of `summarize`, and score the results."""
    docs = list(docs)
    if not has_summaries(docs):
        raise SpanwiseError("The gold data has no summaries. Give texts with a summary each.")
    require_extra("bench", "Scoring summaries", "rouge_score")
    texts = [doc.text for doc in docs]
    found = [summary.text for summary in summarize_many(texts, **options)]
    return score_summaries(texts, [doc.meta["summary"] for doc in docs], found)


def score_summaries(texts: Sequence[str], gold: Sequence[str], found: Sequence[str]) -> dict[str, Any]:
    """Average the scores, as fractions. "baseline" scores the first N words, N being the mean length."""
    scores = _scores(gold, found)
    count = max(round(scores["words"]), 1)
    baseline = _scores(gold, [first_words(text, count) for text in texts])
    lengths = {"gold_words": fmean(map(_length, gold)), "source_words": fmean(map(_length, texts))}
    return scores | lengths | {"support": len(gold), "baseline": {"first": count} | baseline}


def summary_lines(scores: Mapping[str, Any]) -> Iterator[str]:
    rows = {"summaries": scores, f"first {scores['baseline']['first']} words": scores["baseline"]}
    yield f"{'':16}{''.join(f'{name:>10}' for name in (*_COLUMNS.values(), 'words'))}"
    for name, row in rows.items():
        yield f"{name:16}{''.join(f'{100 * row[key]:10.2f}' for key in _COLUMNS)}{row['words']:10.2f}"
    yield f"{'gold':16}{scores['gold_words']:50.2f}"
    yield f"{scores['support']:,} texts of {scores['source_words']:.1f} words on average"


def first_words(text: str, count: int) -> str:
    ends = [word.end() for word in _WORD.finditer(text)]
    return text[: ends[count - 1]] if len(ends) > count else text


def _length(text: str) -> int:
    return len(_WORD.findall(text))


def _scores(gold: Sequence[str], found: Sequence[str]) -> dict[str, Any]:
    rows = [_pair(*pair) for pair in zip(gold, found, strict=True)]
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


def _pair(gold: str, found: str) -> dict[str, float]:
    wanted, given = (Counter(_WORD.findall(text.casefold())) for text in (gold, found))
    shared = (wanted & given).total()
    rouge = _rouge().score(gold, found)
    return {name: float(rouge[name].fmeasure) for name in _ROUGES} | {
        "precision": shared / max(given.total(), 1),
        "recall": shared / max(wanted.total(), 1),
        "f1": 2 * shared / max(wanted.total() + given.total(), 1),
        "words": given.total(),
    }


@cache
def _rouge() -> Any:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    class WithHan(DefaultTokenizer):  # type: ignore[misc]
        """rouge-score drops all but a to z and digits, so a Han character is spelled as its number."""

        def tokenize(self, text: str) -> Any:
            return super().tokenize(regex.sub(f"[{HAN}]", lambda han: f" han{ord(han[0])} ", text))

    return RougeScorer(_ROUGES, tokenizer=WithHan(use_stemmer=True))
