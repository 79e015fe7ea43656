"""Check an imported model's export against the original, from one sentence up to the longest input."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.runtime.chain import Floats
from spanwise.runtime.modelfile import MAX_BYTES, ModelFile
from spanwise.runtime.session import Session
from spanwise.text.tokens import SEPARATOR, Inputs
from spanwise.training.huggingface import Original

# Both are shares of a decision's probability that the export puts elsewhere.
FP32_TOLERANCE = 0.002  # in any one decision
INT8_TOLERANCE = 0.05  # on average
_FEWEST_DECISIONS = 8  # to average over, so that one doubtful word does not settle the precision

_TEXTS = {
    "en": (
        "Marta Okafor opened a bakery in Lisbon in 2014, after nine years at Siemens. "
        "Her first customer was the Portuguese novelist Rui Tavares, who ordered forty loaves. "
        "When the Tagus flooded, the Red Cross borrowed her ovens for three weeks. "
        "She now employs 120 people, and ships to Spain, Morocco and New Zealand. "
        "Dr. Chen of Leeds University says that her rye bread lowers blood sugar because it ferments slowly. "
        "Last spring she sold a fifth of the firm to Nordic Grain for $4.5 million."
    ),
    "zh": (
        "周宁于2014年在成都开了一家面包店，此前她在西门子工作了九年。"
        "第一位顾客是作家林海洋，他订了四十个面包。"
        "岷江发洪水时，红十字会借用了她的烤炉三个星期。"
        "如今她有一百二十名员工，产品销往日本、泰国和新西兰。"
        "四川大学的陈医生说，黑麦面包发酵慢，所以能降低血糖。"
        "去年春天，她把五分之一的股份卖给了北方粮食集团。"
    ),
}
_QUESTIONS = {  # one for each sentence
    "en": [
        "Where did she open a bakery?",
        "Who was her first customer?",
        "Who borrowed the ovens?",
        "How many people does she employ?",
        "Why does the bread lower blood sugar?",
        "Who bought a part of the firm?",
    ],
    "zh": [
        "面包店在哪里？",
        "第一位顾客是谁？",
        "谁借用了烤炉？",
        "她有多少员工？",
        "为什么能降低血糖？",
        "股份卖给了谁？",
    ],
}


def checked_export(original: Original, *, int8: bool) -> ModelFile:
    """Export a model, in int8 if that is asked for and is close enough. Refuse a graph that differs.

    The graph is judged in fp32, where rounding cannot hide a fault of the trace.
    """
    name, probes = original.manifest.recipe_name, _probes(original)
    try:
        with torch.no_grad():
            tensors = ({key: torch.from_numpy(each) for key, each in probe.items()} for probe in probes)
            theirs = [original.network(each).numpy() for each in tensors]
        traced = original.trace()
        model = original.exported(traced, int8=False)
        worst = float(_differences(model, probes, theirs)[0].max())
    except Exception as error:  # PyTorch, its exporter and ONNX Runtime share no narrower base
        raise _refusal(name, f"it cannot be exported ({' '.join(str(error).split())[:160]})") from error
    if not worst <= FP32_TOLERANCE:
        raise _refusal(name, f"its export differs from the original, by {worst:.3f} in a probability")
    scores = {"fp32_difference": worst, "longest_checked": probes[-1]["subwords"].shape[1]}
    if int8:
        narrow = original.exported(traced, int8=True)
        moved, matters = _differences(narrow, probes, theirs)
        scores["int8_difference"] = mean = float(moved[matters].sum() / max(matters.sum(), _FEWEST_DECISIONS))
        if mean <= INT8_TOLERANCE:
            model = narrow
        else:
            message = f"In int8, {name} differs by {mean:.2f} in probability. It is kept in fp32."
            warnings.warn(message, SpanwiseWarning, stacklevel=4)
    if sum(weight.nbytes for weight in model.weights.values()) > MAX_BYTES:
        raise _refusal(name, f"in {model.manifest.precision} it takes over {MAX_BYTES >> 30} GB")
    if excess := model.excess():
        raise _refusal(name, f"it has {excess}")
    return replace(model, manifest=model.manifest.model_copy(update={"scores": scores}))


def _refusal(name: str, reason: str) -> SpanwiseError:
    return SpanwiseError(f"{name} was not imported: {reason}. Choose another model, such as a BERT.")


def _probes(original: Original) -> list[Inputs]:
    """Give each sentence, the whole text, and a full window of words that take several pieces each."""
    recipe, features = original.manifest.recipe, original.features
    text, questions = _TEXTS[recipe.lang], _QUESTIONS[recipe.lang]
    sentences = re.findall(r".+?(?:。|(?<!Dr)\.(?= |$))", text)
    contexts: list[Sequence[str]] = [features.split(each).items for each in (*sentences, text)]
    contexts.append([*contexts[-1], *["Oxyrhynchus", *contexts[0][:3]] * recipe.text.window])
    probes = []
    for question, context in zip([*questions, *questions[1:3]], contexts, strict=True):
        asked = [*features.split(question).items, SEPARATOR] if recipe.task == "answers" else []
        probes.append(features.inputs([[*asked, *context][: recipe.text.window]]))
    return probes


def _differences(
    model: ModelFile, probes: list[Inputs], theirs: list[Floats]
) -> tuple[Floats, NDArray[np.bool_]]:
    """Give how much probability moved in each decision, and whether the decision matters.

    A decision is a unit's tag, or a window's answer. A unit that both models leave outside does not matter.
    """
    session, task = Session(model, torch.get_num_threads()), model.manifest.task
    moved, matters = [], []
    for probe, scores in zip(probes, theirs, strict=True):
        ours, wanted = _chances(session(probe), task), _chances(scores, task)
        moved.append(np.abs(ours - wanted).sum(axis=1) / 2)
        matters.append((np.minimum(ours[:, -1], wanted[:, -1]) < 0.5) | (task == "answers"))
    return np.concatenate(moved), np.concatenate(matters)


def _chances(scores: Floats, task: str) -> Floats:
    """Turn one window's scores into probabilities: (decisions, choices)."""
    if task == "answers":
        extra, start = np.indices(scores.shape[2:])
        scores = scores[:, :, start + extra < scores.shape[3]]
    return np.asarray(torch.from_numpy(scores[0]).softmax(dim=1))
