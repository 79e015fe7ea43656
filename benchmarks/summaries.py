"""Score and time the ways to summarize. Results are kept in the runs folder, so a series can resume."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

import spanwise
from benchmarks import summaries_data as corpora
from benchmarks.common import parser, percent, print_table, recorded
from benchmarks.summaries_data import Pair, lines_of, sample
from benchmarks.summaries_meaning import report as meaning
from spanwise.evaluation.summaries import score_summaries
from spanwise.summary import summarize_many
from spanwise.summary.methods import ENCODER, Options
from spanwise.summary.summarizer import summaries_by
from spanwise.text.sentences import split_sentences


def headlines(data: Path) -> list[str]:
    held = {pair.summary for pair in corpora.reuters_dev(data)}
    lines = lines_of(data / "headlines/reuters.txt") + lines_of(data / "headlines/web.txt")
    return [line for line in lines if line.lower() not in held]


def story_openings(data: Path) -> list[str]:
    """The first sentences of Reuters stories that are not held out. Only their words are counted."""
    stories = islice(corpora.articles(data), corpora.HELD_OUT, None)
    return [corpora.without_tickers(sentence) for _, story in stories for sentence in story[:3]]


def chinese_sentences(data: Path) -> list[str]:
    lines = lines_of(data / "raw-zh/news_xwlb.txt.xz")[:3000]
    return [line[start:end] for line in lines for start, end in split_sentences(line)]


# Each language model's lines, and its options for `spanwise fluency`.
FLUENCY = {
    "headlines": (headlines, {"against": story_openings}),
    "compressions": (lambda data: lines_of(data / "google-sc/train.tgt"), {}),
    "zh-titles": (lambda data: lines_of(data / "raw-zh/news_titles.txt.xz"), {"epochs": 3, "size": 128}),
    "zh-news": (chinese_sentences, {"layers": 2, "epochs": 2, "size": 128}),
}


def fluency_model(name: str, data: Path, folder: Path) -> Path:
    if name == "headlines-gpt2":
        if not (folder / name).exists():
            from benchmarks.summaries_causal import fine_tune

            fine_tune(headlines(data), folder / name)
        return folder / name
    path = folder / f"{name}.fluency"
    if not path.exists():
        from spanwise.training.fluency import train_fluency

        lines, options = FLUENCY[name]
        given = {key: value(data) if callable(value) else value for key, value in options.items()}
        train_fluency(lines(data), **given).save(path)
    return path


@dataclass(frozen=True)
class Run:
    corpus: Callable[[Path], list[Pair]]
    count: int | None = None  # a seeded sample of this size
    max_words: int | None = None
    options: dict = field(default_factory=dict)  # of `summarize`; "fluency" names one of FLUENCY
    settings: dict = field(default_factory=dict)  # of the search, which only an ablation changes


MATCH = {"method": "match", "faithful": False}  # the paper's method, with no rules
HEADLINE = MATCH | {"fluency": "headlines", "fluency_weight": 0.75, "length_penalty": 1}
SENTENCE = MATCH | {"fluency": "compressions", "length_penalty": 1}
LIKENESS = {"sentence_model": "sentence-transformers/all-MiniLM-L6-v2"}
NO_PREFERENCES = {"preference": 0}  # as if the fluency model had been trained without `against`
held_out = partial(Run, corpora.reuters_dev, None, 12)
ablation = partial(Run, corpora.google_dev, 60, 14)
TABLES = {
    "compress": {
        "google": Run(corpora.google),
        "google-loose": Run(corpora.google, options={"faithful": False}),
        "gigaword": Run(corpora.gigaword, max_words=10),
        "gigaword-loose": Run(corpora.gigaword, max_words=10, options={"faithful": False}),
    },
    "lcsts-dev": {"lcsts": Run(corpora.lcsts_dev, max_words=12)},
    "lcsts": {"lcsts": Run(corpora.lcsts, max_words=12)},
    "match": {
        "gigaword-plain": Run(corpora.gigaword, None, 12, HEADLINE, NO_PREFERENCES),
        "gigaword-improved": Run(corpora.gigaword, None, 12, HEADLINE | LIKENESS),
        "google-plain": Run(corpora.google, 300, 14, SENTENCE),
        "google-improved": Run(corpora.google, 300, 14, SENTENCE | LIKENESS),
    },
    "headlines": {
        "plain": held_out(HEADLINE, NO_PREFERENCES),
        "fine-tuned": held_out(HEADLINE | {"fluency": "headlines-gpt2"}),
        "likeness": held_out(HEADLINE | LIKENESS, NO_PREFERENCES),
        "improved": held_out(HEADLINE | LIKENESS),
    },
    "ablations": {
        "all": ablation(SENTENCE),
        "no-cells": ablation(SENTENCE, {"voronoi": False}),
        "weight-0": ablation(SENTENCE | {"fluency_weight": 0}),
        "weight-0.1": ablation(SENTENCE | {"fluency_weight": 0.1}),
        "weight-0.8": ablation(SENTENCE | {"fluency_weight": 0.8}),
        "flat": ablation(SENTENCE | {"fluency_weight": 0.1}, {"sharpness": 1, "ending": 1}),
        "causal-fluency": ablation(SENTENCE | {"fluency": None}),
        "standardised": ablation(SENTENCE, {"centring": "scale"}),
        "layer-2": ablation(SENTENCE, {"layers": (0, 0, 1)}),
    },
    "abstractive": {
        "no": Run(corpora.reuters_dev, 30, 12, HEADLINE, NO_PREFERENCES),
        "yes": Run(corpora.reuters_dev, 30, 12, HEADLINE | {"abstractive": True}, NO_PREFERENCES),
    },
}


def options_of(run: Run, data: Path, folder: Path) -> dict:
    name = run.options.get("fluency")
    return run.options | {"fluency": name and fluency_model(name, data, folder)}


def summaries_of(run: Run, texts: list[str], options: dict) -> list[str]:
    if not run.settings:
        return [summary.text for summary in summarize_many(texts, max_words=run.max_words, **options)]
    from spanwise.summary.match.causal import Causal

    matcher = Options(**options).open("en")
    settings = replace(matcher.settings, **run.settings)
    matcher = replace(
        matcher, settings=settings, encoder=Causal(ENCODER, "en", layers=len(settings.layers) - 1)
    )
    return [summary.text for summary in summaries_by(matcher, texts, "en", run.max_words)]


def measure(run: Run, data: Path, folder: Path) -> dict:
    pairs, options = sample(run.corpus(data), run.count), options_of(run, data, folder)
    texts = [pair.text for pair in pairs]
    if run.corpus is corpora.gigaword:  # it has "#" for every digit, and names its brackets
        readable = [text.replace("#", "5").replace("-lrb-", "(").replace("-rrb-", ")") for text in texts]
        found = [text.replace("5", "#") for text in summaries_of(run, readable, options)]
    else:
        found = summaries_of(run, texts, options)
    scores = score_summaries(texts, [pair.summary for pair in pairs], found)
    if pairs[0].published:
        theirs, gold = zip(*(pair.published for pair in pairs), strict=True)
        scores["published"] = score_summaries(texts, gold, theirs)
    return scores | {"summaries": found}


def report(table: str, data: Path, folder: Path) -> None:
    def cells(scores: dict) -> list[str]:
        return [
            *(percent(scores[key]) for key in ("rouge1", "rouge2", "rougeL", "f1")),
            f"{scores['words']:.2f}",
        ]

    rows = []
    for name, run in TABLES[table].items():
        scores = recorded(folder / f"{table}-{name}.json", measure, run, data, folder)
        rows.append(
            [f"{name}, {scores['support']:,} texts, {scores['summaries'].count('')} empty", *cells(scores)]
        )
        rows.append([f"first {scores['baseline']['first']} words", *cells(scores["baseline"])])
        if table == "match":
            rows.append(["Zhou and Rush's output", *cells(scores["published"])])
    print_table([table, "ROUGE-1", "ROUGE-2", "ROUGE-L", "Token F1", "Words"], rows)


def rate(work: Callable[[list[str]], object], texts: list[str]) -> str:
    work(texts[:2])
    began = time.perf_counter()
    work(texts[2:])
    return f"{len(texts[2:]) / (time.perf_counter() - began):,.1f}"


def compress_speed(data: Path, folder: Path) -> None:
    texts = [pair.text for pair in corpora.google_dev(data)]
    rows = [
        ["compress, many", 1, rate(summarize_many, texts)],
        ["compress, one at a time", 1, rate(lambda some: [*map(spanwise.summarize, some)], texts)],
        ["compress, many, max_words=10", 1, rate(partial(summarize_many, max_words=10), texts)],
    ]
    print_table(["Method", "Threads", "Sentences a second"], rows)


def match_speed(data: Path, folder: Path) -> None:
    import torch

    texts, rows = [pair.text for pair in corpora.google_dev(data)], []
    runs = {f"match, as for {name}": run for name, run in TABLES["match"].items()}
    for name, run in (runs | {"match, no options": Run(corpora.google, options={"method": "match"})}).items():
        work = partial(summarize_many, max_words=run.max_words, **options_of(run, data, folder))
        rows.append([name, torch.get_num_threads(), rate(work, texts[:27])])
    print_table(["Method", "Threads", "Sentences a second"], rows)


def chinese(data: Path, folder: Path) -> None:
    """Later sentences of the news, which the models did not learn from. They have no gold summaries."""
    lines = lines_of(data / "raw-zh/news_xwlb.txt.xz")[-3000:]
    texts = [
        line[start:end] for line in lines for start, end in split_sentences(line) if 35 < end - start < 60
    ]
    model, fluency = (fluency_model(name, data, folder) for name in ("zh-news", "zh-titles"))
    for text in sample(texts, 10):
        print(text, spanwise.summarize(text, method="match", model=model, fluency=fluency), "", sep="\n")


if __name__ == "__main__":
    parts = {name: partial(report, name) for name in TABLES}
    parts |= {"compress-speed": compress_speed, "match-speed": match_speed, "chinese": chinese}
    parts |= {"meaning": lambda *_: meaning("test"), "meaning-dev": lambda *_: meaning("dev")}
    arguments = parser(__doc__)
    arguments.add_argument("parts", nargs="+", choices=parts)
    given = arguments.parse_args()
    warnings.simplefilter("ignore", spanwise.SpanwiseWarning)  # empty summaries are counted instead
    (given.runs / "summaries").mkdir(parents=True, exist_ok=True)
    for part in given.parts:
        parts[part](given.data, given.runs / "summaries")
