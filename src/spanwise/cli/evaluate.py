"""`spanwise evaluate`: a model's scores on gold data."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spanwise.cli import options, summarize
from spanwise.errors import SpanwiseError
from spanwise.options import OPTIONS


@options.with_flags(*(name for name in OPTIONS if name not in ("also", "lang", "ranges")))
def evaluate(
    model: Annotated[str, Argument(metavar="MODEL", help="zh, en or a model file.")],
    gold: Annotated[str, Argument(metavar="GOLD", help="A labelled file or folder.")],
    json: options.Json = False,
    errors: Annotated[
        bool,
        Option("--errors", help="List each error, with its kind and its line.", rich_help_panel="Output"),
    ] = False,
    report: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write a page of the scores and errors, as report.html.",
            rich_help_panel="Output",
        ),
    ] = None,
    map_labels: Annotated[
        list[str] | None,
        Option(metavar="OLD=NEW,...", help="Rename labels on both sides, as person=PER,location=LOC."),
    ] = None,
    ignore_labels: Annotated[
        list[str] | None, Option(metavar="LABELS", help="Leave these labels out on both sides, as MISC.")
    ] = None,
    known_words: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="The training set's words, or its segmented text: adds seen and unseen recall.",
        ),
    ] = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
    patterns: options.Patterns = None,
    pattern_timeout: options.PatternTimeout = 1.0,
    keep_longer: options.KeepLonger = False,
    threads: options.Threads = 1,
    ranges: Annotated[
        bool | None,
        Option(
            "--ranges/--no-ranges", help="By default, as the gold data has them.", rich_help_panel="Times"
        ),
    ] = None,
    max_words: summarize.MaxWords = None,
    method: summarize.Method = "compress",
    fluency: summarize.Fluency = None,
    abstractive: summarize.Abstractive = False,
    fluency_weight: summarize.FluencyWeight = None,
    length_penalty: summarize.LengthPenalty = None,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    field: options.Field = None,
    join: options.Join = None,
    offsets: options.Offsets = None,
    tag_names: options.TagNames = None,
    faithful: summarize.Faithful = True,
    sentence_model: summarize.SentenceModel = None,
    **chosen: Any,
) -> None:
    """Score a model: precision, recall and F1, in all and for each label."""
    from spanwise import evaluation
    from spanwise.display.models import error_lines, score_lines
    from spanwise.evaluation.labels import Relabelling
    from spanwise.formats.jsonrows import dumps
    from spanwise.formats.reading import records
    from spanwise.formats.source import ReadOptions
    from spanwise.formats.writing import check_output, emit
    from spanwise.pipeline import load
    from spanwise.text.files import read_lines

    check_output(
        report,
        [path for path in (model, gold, known_words, dictionary, *options.pattern_files(patterns)) if path],
    )
    relabelling = Relabelling.checked(_renamed(_items(map_labels)), _items(ignore_labels))
    reading = ReadOptions(
        format=format,
        encoding=encoding,
        on_error=on_error,
        field=field,
        join=join,
        offsets=offsets,
        tag_names=options.listed(tag_names),
    )
    rows = list(records(gold, reading))
    docs = [row.doc for row in rows]
    shortening = {
        "max_words": max_words,
        "fluency": fluency,
        "fluency_weight": fluency_weight,
        "length_penalty": length_penalty,
        "sentence_model": sentence_model,
    }
    if scores := evaluation.summary_scores(
        model,
        docs,
        relabelling,
        errors=errors or bool(report),
        method=method,
        abstractive=abstractive,
        faithful=faithful,
        **shortening,
    ):
        from spanwise.evaluation.summaries import summary_lines

        emit((f"{line}\n" for line in ([dumps(scores)] if json else summary_lines(scores))), None)
        return
    is_default = method == "compress" and faithful and not abstractive
    if not is_default or any(each is not None for each in shortening.values()):
        raise SpanwiseError(
            f"{gold} has no summaries. Give texts with a summary each, or drop those options."
        )
    lines = read_lines(known_words, encoding=encoding) if known_words else ()
    result = evaluation.compare(
        load(
            model, threads=threads, **options.rules(dictionary, fold, patterns, pattern_timeout, keep_longer)
        ),
        docs,
        relabelling,
        known_words=[word for _, line in lines for word in line.split()] if known_words else None,
        ranges=ranges,
        **chosen,
    )
    if json:
        scores = result.to_dict(errors=errors)
        for error in scores.get("errors", ()):
            error |= {"file": rows[error["doc"]].file, "line": rows[error["doc"]].line}
        shown = [dumps(scores)]
    else:
        shown = [*(error_lines(result.mistakes, rows) if errors else ()), *score_lines(result.scores)]
    if report:
        from spanwise.display.evaluation import report_page
        from spanwise.runtime.bundled import manifests

        known = manifests(model)
        manifest = known.get(f"{model}-{result.layer}") or known.get(Path(model).name)
        names = {"model": Path(model).name, "gold": Path(gold).name}
        emit(report_page(result, rows, **names, manifest=manifest), report)
    emit((f"{line}\n" for line in shown), None)


def _items(given: list[str] | None) -> list[str]:
    """Split the items of a flag that may be repeated, and may list several each time."""
    return [item for each in given or () for item in options.listed(each) or ()]


def _renamed(items: list[str]) -> dict[str, str]:
    renamed: dict[str, str] = {}
    for item in items:
        old, _, new = map(str.strip, item.partition("="))
        if not old or not new:
            raise SpanwiseError(f"--map-labels cannot take {item!r}. Give pairs, as person=PER,location=LOC.")
        if renamed.setdefault(old, new) != new:
            raise SpanwiseError(f"--map-labels gives {old} two names, {renamed[old]} and {new}. Keep one.")
    return renamed
