"""A small tagger on the compiled kernel: which models fit it, and their weights in its layout."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spanwise.kernel.matrices import BLOCK, LANES, Floats, packed, padded, round_up
from spanwise.runtime.character_features import KIND, UNIT, CharacterFeatures
from spanwise.runtime.decoding import Found, least_logit
from spanwise.runtime.features import Features
from spanwise.runtime.memo import Memo
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.ngrams import REACH
from spanwise.runtime.token_features import TokenFeatures
from spanwise.runtime.weights import SCALE

_MOST_LAYERS, _MOST_HIDDEN, _MOST_INPUTS, _MOST_HEAD, _MOST_LABELS = 4, 1024, 4096, 512, 1024
_DIRECTIONS = ("onward", "back")
# PyTorch's gates are input, forget, candidate and output. The kernel takes a sigmoid as a tanh of half.
_GATE_FACTORS = np.array([0.5, 0.5, 1, 0.5], np.float32)


class CompiledTagger:
    """Finds what the model's graph and `decode_band` find, to within the rounding of int8."""

    def __init__(self, model: ModelFile, features: Features, *, path: str) -> None:
        """Raise ValueError if the model's parts do not fit together."""
        from spanwise.kernel import _native

        try:
            with np.errstate(over="raise", invalid="raise"):
                self._find = _native.Tagger(path=path, **arguments(model, features.columns)).find
        except (FloatingPointError, LookupError) as error:
            raise ValueError("The model's weights do not fit its recipe.") from error

    def __call__(self, texts: Sequence[str], floor: float | None, flat: bool) -> list[list[Found]]:
        """Find each text's spans whose probability is `floor` or more, in characters and in text order."""
        return self._find(tuple(texts), least_logit(floor), flat)


def fits_kernel(model: ModelFile) -> bool:
    """Say whether a model is in int8, and is embeddings, BiLSTM layers and an efficient GlobalPointer."""
    recipe = model.manifest.recipe
    embeddings, encoder, head = recipe.embeddings, recipe.encoder, recipe.head
    inputs = model.weights.get("encoder.layers.0.onward.weight_ih_l0", np.zeros(1)).shape[-1]
    return (
        model.manifest.precision == "int8"
        and recipe.task in ("entities", "times")
        and not (embeddings.transformer.name or embeddings.spelling.size)
        and (encoder.type, encoder.projection) == ("lstm", 0)
        and (head.type, head.efficient, head.additive) == ("globalpointer", True, False)
        and encoder.layers <= _MOST_LAYERS
        and encoder.size <= _MOST_HIDDEN
        and inputs <= _MOST_INPUTS
        and head.size <= _MOST_HEAD
        and len(model.manifest.labels) <= _MOST_LABELS
    )


def arguments(model: ModelFile, features: CharacterFeatures | TokenFeatures) -> dict[str, Any]:
    """Make the arguments of the kernel's `Tagger`, all but the path."""
    recipe = model.manifest.recipe
    if isinstance(features, CharacterFeatures):
        # A unit's own columns go first. They are those that do not look at its neighbours.
        own = [column.key in (UNIT, KIND) and not column.offset for column in features.columns]
        order = sorted(range(len(own)), key=lambda number: not own[number])
        sources = tuple(
            {"key": key, "first": REACH + offset, "ids": ids.astype(np.uint32)}
            for _, key, offset, ids in (features.columns[number] for number in order)
        )
        units: dict[str, Any] = {"keys": features.key_tables(), "sources": sources}
    else:
        own = [True] * sum(columns for _, columns in features.tables.values())
        order = list(range(len(own)))
        forms = {name: list(model.vocabularies[name]) for name in features.tables}
        rare = Memo(features.token_rows)
        units = {"vocabulary": {"folding": features.ascii_folding(), "rare": rare, **forms}}
    columns, own_inputs, other_inputs = _columns(model, features.tables, own)
    first = [_gates(model, 0, direction, "ih", len(own_inputs + other_inputs)) for direction in _DIRECTIONS]
    weights, steps = (np.concatenate(parts) for parts in zip(*first, strict=True))
    return {
        **units,
        "found_type": Found,
        "window": recipe.text.window,
        "overlap": recipe.text.overlap or 0,
        "hidden": round_up(recipe.encoder.size, LANES),
        "columns": tuple(columns[number] for number in order),
        "own_columns": sum(own),
        "own": packed(weights[:, own_inputs], steps),
        "directions": tuple(
            _direction(model, layer, direction, (weights[:, other_inputs], steps))
            for layer in range(recipe.encoder.layers)
            for direction, (weights, steps) in zip(_DIRECTIONS, first, strict=True)
        ),
        "head": _head(model),
    }


def _columns(
    model: ModelFile, tables: dict[str, tuple[int, int]], own: list[bool]
) -> tuple[list[dict[str, Any]], list[int], list[int]]:
    """Describe each column, and list the first layer's inputs from own columns and from the rest."""
    columns: list[dict[str, Any]] = []
    inputs: dict[bool, list[int]] = {True: [], False: []}
    taken = 0
    for name, (rows, count) in tables.items():
        size = getattr(model.manifest.recipe.embeddings, name).size
        table = _table(model, f"embeddings.tables.{name}.weight", (rows, size))
        for number in range(count):
            chosen = inputs[own[len(columns)]]
            if name != "affixes" or number == 0:  # affixes are summed in one place
                chosen += range(taken, taken + size)
                taken += size
            columns.append({**table, "size": size, "place": len(chosen) - size})
    return columns, inputs[True], inputs[False]


def _table(model: ModelFile, name: str, shape: tuple[int, int]) -> dict[str, Any]:
    table = model.weights[name]
    if table.dtype == np.int8 and table.shape == shape:
        scales = _weight(model, name + SCALE, (len(table), 1))
    else:
        weights, scales = _matrix(model, name, shape)
        table = np.rint(weights / scales[:, None]).astype(np.int8)
    return {"table": np.ascontiguousarray(table), "scales": scales}


def _direction(model: ModelFile, layer: int, direction: str, first: tuple[Floats, Floats]) -> dict[str, Any]:
    size = model.manifest.recipe.encoder.size
    prefix = f"encoder.layers.{layer}.{direction}"
    bias = np.add(*(_weight(model, f"{prefix}.bias_{kind}_l0", (4 * size,)) for kind in ("ih", "hh")))
    weights, steps = _gates(model, layer, direction, "ih", 2 * size) if layer else first
    recurrent, recurrent_steps = _gates(model, layer, direction, "hh", size)
    return {
        "input": packed(_over_states(weights, size) if layer else weights, steps),
        "recurrent": packed(_over_states(recurrent, size), recurrent_steps),
        "bias": _by_gate(bias[:, None]),
    }


def _head(model: ModelFile) -> dict[str, Any]:
    recipe, labels = model.manifest.recipe, len(model.manifest.labels)
    size, window = recipe.head.size, recipe.text.window
    weights, steps = _matrix(model, "head.project.weight", (2 * size, 2 * recipe.encoder.size))
    edge_bias = _weight(model, "head.ends.bias", (2 * labels,)) / 2
    edge_bias[:labels] += _weight(model, "head.shift", (1,))
    angles = np.outer(10000 ** (-np.arange(0, size, 2) / size), np.arange(window) * recipe.head.rope)
    # The query and the key are both turned, so each takes half of the division by sqrt(size).
    shrink = size**-0.25
    return {
        "size": size,
        "labels": labels,
        "width": min(recipe.head.max_width or window, window),
        "project": packed(_over_states(weights, recipe.encoder.size), steps),
        "bias": padded(_weight(model, "head.project.bias", (2 * size,)), (round_up(2 * size, BLOCK),)),
        "edges": _weight(model, "head.ends.weight", (2 * labels, 2 * size)) / 2,
        "edge_bias": edge_bias,
        "cosines": (np.cos(angles) * shrink).astype(np.float32),
        "sines": (np.sin(angles) * shrink).astype(np.float32),
    }


def _gates(model: ModelFile, layer: int, direction: str, kind: str, inputs: int) -> tuple[Floats, Floats]:
    name = f"encoder.layers.{layer}.{direction}.weight_{kind}_l0"
    weights, steps = _matrix(model, name, (4 * model.manifest.recipe.encoder.size, inputs))
    return _by_gate(weights), _by_gate(steps[:, None]).ravel()


def _by_gate(rows: Floats) -> Floats:
    """Scale the rows of each gate by its factor, and pad them to whole vectors."""
    gates = rows.reshape(4, -1, rows.shape[1]) * _GATE_FACTORS[:, None, None]
    return padded(gates, (4, round_up(gates.shape[1], LANES), rows.shape[1])).reshape(-1, rows.shape[1])


def _over_states(weights: Floats, size: int) -> Floats:
    """Pad the columns that read each direction's state, as the states are padded."""
    parts = weights.reshape(len(weights), -1, size)
    return padded(parts, (*parts.shape[:2], round_up(size, LANES))).reshape(len(weights), -1)


def _matrix(model: ModelFile, name: str, shape: tuple[int, int]) -> tuple[Floats, Floats]:
    """Give a matrix, and for each row the step in which int8 holds it."""
    weights = _weight(model, name, shape)
    return weights, np.abs(weights).max(axis=1).clip(min=1e-12) / 127


def _weight(model: ModelFile, name: str, shape: tuple[int, ...]) -> Floats:
    stored = model.weights[name]
    if stored.shape != shape or (
        stored.dtype == np.int8 and model.weights[name + SCALE].shape != (shape[0], 1)
    ):
        raise ValueError(f"{name} has the wrong shape.")
    weights = np.array(model.weight(name), np.float32)
    if weights.shape != shape or not np.isfinite(weights).all():
        raise ValueError(f"{name} is not a matrix of numbers.")
    return weights
