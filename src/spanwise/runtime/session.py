"""The ONNX Runtime session of a model file."""

import os
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.runtime.chain import Floats
from spanwise.runtime.graph import weights_named
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.tokens import Inputs

# Sessions from before a fork. Freeing one would wait for ever for threads that only the parent has.
_INHERITED: list[object] = []


class Session:
    """The graph holds no weights. It names those that it uses, and they are handed over here."""

    def __init__(self, model: ModelFile, threads: int, *, lazily: bool = False) -> None:
        manifest = model.manifest
        self._labels = len(manifest.labels) if manifest.recipe.head.type == "globalpointer" else None
        # A session's threads do not survive a fork, so a child process opens its own.
        self._model = model if threads > 1 or lazily else None
        self._threads = threads
        self._session: Any = None
        self._process: int | None = None
        if not lazily:
            self._start(model)

    def _start(self, model: ModelFile) -> None:
        if self._session is not None:
            _INHERITED.append(self._session)
        self._session = _open(model, self._threads)
        self._inputs = {each.name for each in self._session.get_inputs()}
        self._process = os.getpid()

    def __call__(self, inputs: Inputs) -> Floats:
        if self._model is not None and self._process != os.getpid():
            self._start(self._model)
        given = {name: inputs[name] for name in self._inputs}
        try:
            scores: Floats = self._session.run(None, given)[0]
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise _failure("run", error) from error
        if self._labels is not None and scores.shape[1] > self._labels:
            raise _failure("run", "it scores more labels than the model has")
        return scores


def import_onnxruntime() -> Any:
    # Its official builds report their use to their makers, unless this is set before the import.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


def _open(model: ModelFile, threads: int) -> Any:
    onnxruntime = import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it keeps a plan for every input shape ever seen
    options.add_session_config_entry("session.load_model_format", "ONNX")  # the format that was checked
    names = weights_named(model.graph or b"", model.weights)
    try:
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(model.weights[name]) for name in names]
        options.add_external_initializers(names, values)
        return onnxruntime.InferenceSession(
            model.graph, options, ["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:
        raise _failure("load", error) from error


def _failure(verb: str, error: object) -> SpanwiseError:
    reason = " ".join(str(error).split())[:300]
    return SpanwiseError(f"The model's graph does not {verb} ({reason!r}). Train the model again.")
