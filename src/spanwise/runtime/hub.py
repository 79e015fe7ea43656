"""Loading a Hugging Face model, by its name or from a folder. This needs the `train` extra."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from transformers.utils import logging

from spanwise.errors import SpanwiseError


@contextmanager
def loading(name: str, how_to_name: str) -> Iterator[None]:
    """Load quietly: transformers would list every weight of the layers and heads that are left out."""
    verbosity, had_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        yield
    except SpanwiseError:
        raise
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0][:120]
        raise SpanwiseError(
            f"The model {name} could not be loaded ({reason}). Give a local folder {how_to_name}, "
            "or name a mirror in HF_ENDPOINT."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bar:
            logging.enable_progress_bar()
