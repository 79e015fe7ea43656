"""`spanwise serve`: the models behind HTTP."""

import os
import re
from typing import Annotated

from typer import Option

from spanwise.cli import options
from spanwise.errors import SpanwiseError, require_extra


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 is everywhere.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8000,
    token: Annotated[
        str | None,
        Option(envvar="SPANWISE_TOKEN", metavar="SECRET", help="A bearer token that requests must send."),
    ] = None,
    max_bytes: Annotated[int, Option(min=1, metavar="N", help="A larger body gets 413.")] = 1_000_000,
    max_queue: Annotated[
        int, Option(min=1, metavar="N", help="With so many requests in hand, the next gets 503.")
    ] = 256,
    workers: Annotated[
        int, Option(min=1, metavar="N", help="Processes that answer requests: at most one for each core.")
    ] = 1,
    model: options.Model = None,
    lang: options.Lang = None,
    words: options.WordsModel = None,
    entities: options.EntitiesModel = None,
    times: options.TimesModel = None,
    pos: options.PosModel = None,
    answers: Annotated[
        str | None, Option(metavar="FILE", help="Your model for answers.", rich_help_panel="Models")
    ] = None,
    frequencies: options.Frequencies = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
    patterns: options.Patterns = None,
    pattern_timeout: options.PatternTimeout = 1.0,
    keep_longer: options.KeepLonger = False,
    threads: options.Threads = 1,
) -> None:
    """Serve the models over HTTP, with a page on which to try them."""
    require_extra("serve", "The service", "fastapi", "fastapi_offline", "prometheus_client", "uvicorn")
    from spanwise.keyphrases.frequencies import Frequencies
    from spanwise.pipeline import load
    from spanwise.server.gate import Gate
    from spanwise.server.running import run
    from spanwise.server.service import Service

    # An empty variable is more likely a secret that failed to arrive than a wish for none.
    token = os.environ.get("SPANWISE_TOKEN") if token is None else token
    if token is not None and not re.fullmatch("[!-~]+", token):
        raise SpanwiseError("The token is empty, or has a space or a character outside ASCII. Give another.")
    nlp = load(
        options.model_of(model, lang),
        threads=threads,
        words=words,
        entities=entities,
        times=times,
        pos=pos,
        **options.rules(dictionary, fold, patterns, pattern_timeout, keep_longer),
    )
    answerer = load(answers, threads=threads) if answers else None if nlp.layers else nlp
    if answerer and answerer.layers:
        raise SpanwiseError(f"{answers} does not answer questions. Give an imported or bert-qa model.")
    counted = Frequencies.load(frequencies) if frequencies else None
    service = Service(nlp, answerer, Gate(max_bytes, max_queue, token), counted)
    run(service, host=host, port=port, workers=workers)
