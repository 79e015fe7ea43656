"""`spanwise answer`: a question and a context in; ranked spans out."""

from typing import Annotated

from typer import Argument, Option

from spanwise.cli import options


def answer(
    question: Annotated[str, Argument(metavar="QUESTION")],
    model: Annotated[str, Option("--model", "-m", metavar="FILE", help="An imported or bert-qa model.")],
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="Each file is a context. By default, standard input."),
    ] = None,
    text: options.Text = None,
    encoding: options.Encoding = "utf-8",
    top: Annotated[int, Option(min=1, metavar="N", help="The most answers from a context.")] = 3,
    threshold: options.Threshold = None,
    threads: options.Threads = 1,
) -> None:
    """Find the answers to a question, and print a line of JSON for each context."""
    from spanwise.cli.texts import paths_of
    from spanwise.formats.jsonrows import dumps
    from spanwise.formats.output import check_output, emit
    from spanwise.pipeline import load
    from spanwise.text.files import read_raw_lines

    paths = paths_of(files, text)
    check_output(None, [*paths, model])
    nlp = load(model, threads=threads)
    nlp.answer(question, "", threshold=threshold)  # A bad setting is refused before any input is waited for.
    contexts = text or ("".join(read_raw_lines(path, encoding=encoding)) for path in paths)
    found = (nlp.answer(question, context, top=top, threshold=threshold) for context in contexts)
    emit(
        (
            dumps({"question": question, "answers": [span.to_dict() for span in spans]}) + "\n"
            for spans in found
        ),
        None,
    )
