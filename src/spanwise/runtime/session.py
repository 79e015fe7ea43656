"""The ONNX Runtime session of a model file."""

import onnxruntime

from spanwise.errors import SpanwiseError
from spanwise.runtime.chain import Floats
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.tokens import Inputs


class Session:
    """The graph holds no weights. It names those that it uses, and they are handed over here."""

    def __init__(self, model: ModelFile, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it keeps a plan for every input shape ever seen
        try:
            names = [name for name in model.weights if name.encode() in (model.graph or b"")]
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(model.weights[name]) for name in names]
            options.add_external_initializers(names, values)
            self._session = onnxruntime.InferenceSession(model.graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            reason = " ".join(str(error).split())
            raise SpanwiseError(
                f"The model's graph does not load ({reason}). Train the model again."
            ) from error
        self._inputs = {each.name for each in self._session.get_inputs()}

    def __call__(self, inputs: Inputs) -> Floats:
        scores: Floats = self._session.run(None, {name: inputs[name] for name in self._inputs})[0]
        return scores
