"""A model file is untrusted input. Each case alters a small stored model, in a temporary folder."""

import json
import os
import random
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import onnx
import pytest
import safetensors.numpy
from onnx import TensorProto, helper

import spanwise
from spanwise import SpanwiseError

STORED = Path(__file__).with_name("stored") / "1"


@pytest.fixture
def altered(tmp_path, monkeypatch):
    """A copy of a stored model. Each function changes a member in place, or gives its new bytes."""
    monkeypatch.chdir(tmp_path)
    Path("weights.safetensors").write_bytes(bytes(1 << 16))  # what a graph would find, if it could look
    kinds = {
        "manifest": ("manifest.json", json.loads, lambda value: json.dumps(value).encode()),
        "vocabularies": ("vocabularies.json", json.loads, lambda value: json.dumps(value).encode()),
        "weights": ("weights.safetensors", safetensors.numpy.load, safetensors.numpy.save),
        "graph": ("graph.onnx", onnx.load_from_string, onnx.ModelProto.SerializeToString),
    }

    def altered(name="en", *, method=zipfile.ZIP_DEFLATED, extra=(), **changes):
        with zipfile.ZipFile(STORED / f"{name}.spanwise") as archive:
            members = {each: archive.read(each) for each in archive.namelist()} | dict(extra)
        for kind, change in changes.items():
            member, parse, write = kinds[kind]
            value = parse(members[member])
            members[member] = raw if isinstance(raw := change(value), bytes) else write(value)
        with zipfile.ZipFile("altered.spanwise", "w", method) as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        return Path("altered.spanwise")

    return altered


def outside(name="outside"):
    tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=[4], data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="weights.safetensors")
    return tensor


def with_node(operator, **attributes):
    return lambda model: model.graph.node.append(helper.make_node(operator, [], ["added"], **attributes))


def branch(nodes=(), weights=()):
    return helper.make_graph(nodes, "branch", [], [], weights)


GRAPHS = {
    "another file": lambda model: setattr(model.graph.initializer[0].external_data[0], "value", "../other"),
    "an offset": lambda model: model.graph.initializer[0].external_data.add(key="offset", value="8"),
    "a weight that is not handed over": lambda model: model.graph.initializer.append(outside()),
    "a weight named twice": lambda model: model.graph.initializer.append(model.graph.initializer[0]),
    "a larger shape": lambda model: model.graph.initializer[0].dims.append(1 << 30),
    "a constant on disk": with_node("Constant", value=outside()),
    "a list of tensors": with_node("Constant", value=[outside()]),
    "a sparse constant": with_node(
        "Constant", sparse_value=helper.make_sparse_tensor(outside(), outside(), [4])
    ),
    "a sparse weight": lambda model: model.graph.sparse_initializer.add(values=outside()),
    "a branch's weight": with_node("If", then_branch=branch(weights=[outside()])),
    "a branch's constant": with_node(
        "If", then_branch=branch([helper.make_node("Constant", [], ["c"], value=outside())])
    ),
    "a loop": with_node("Loop", body=branch()),
    "a library's operator": with_node("EPContext", domain="com.microsoft", ep_cache_context="other"),
    "a standard name in another domain": with_node("Add", domain="ai.onnx.contrib"),
    "a locale": with_node("StringNormalizer", locale="other"),
    "a function": lambda model: model.functions.add(name="Add"),
    "settings": lambda model: model.metadata_props.add(key="ort_config", value="{}"),
    "a second graph": lambda model: (
        model.SerializeToString() + onnx.ModelProto(graph=branch(weights=[outside()])).SerializeToString()
    ),
}


def test_an_unaltered_copy_loads(altered):
    assert spanwise.load(altered(graph=lambda model: None)).layers == ("entities",)


@pytest.mark.parametrize("change", GRAPHS.values(), ids=GRAPHS)
def test_a_graph_cannot_reach_beyond_the_file(altered, change):
    with pytest.raises(SpanwiseError, match="is not safe to open: its graph holds"):
        spanwise.load(altered(graph=change))


def tokenizer(**parts):
    return {
        "manifest": lambda fields: fields["recipe"]["embeddings"]["transformer"].update(name="any"),
        "vocabularies": lambda fields: fields.update(transformer={"tokenizer": json.dumps(parts)}),
    }


DOUBLE = {"type": "Replace", "pattern": {"String": "a"}, "content": "aaaaaaaa"}
GREEDY = {
    "unpacks to over 20 times": {"extra": {"padding": bytes(20 << 20)}},
    "manifest.json is over 4 MB": {"manifest": lambda fields: fields.update(card={"a": " " * (5 << 20)})},
    "offsets": {
        "name": "zh",
        "manifest": lambda fields: fields["recipe"]["embeddings"]["units"].update(offsets=[0] * 10_000),
    },
    "labels": {"name": "crf", "manifest": lambda fields: fields.update(labels=["a"] * 100_000)},
    "tables": {
        "name": "words",
        "weights": lambda weights: weights.update({"head.emit.weight": np.zeros((1, 1 << 20), np.float32)}),
    },
    "word list": {
        "name": "flat",
        "vocabularies": lambda fields: fields.update(lattice={"words": ["成都"] * 100_000}),
    },
    "tokenizer": tokenizer(normalizer={"type": "Sequence", "normalizers": [DOUBLE] * 12}),
}


@pytest.mark.parametrize("message", GREEDY)
def test_a_small_file_cannot_ask_for_much_memory(altered, message):
    with pytest.raises(SpanwiseError, match=f"is not safe to open: .*{message}"):
        spanwise.load(altered(**GREEDY[message]))


def test_a_member_is_unpacked_no_further_than_it_claims(altered):
    path = altered(manifest=lambda fields: b" " * (64 << 20))
    path.write_bytes(path.read_bytes().replace((64 << 20).to_bytes(4, "little"), (64).to_bytes(4, "little")))
    tracemalloc.start()
    with pytest.raises(SpanwiseError, match="damaged"):
        spanwise.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 << 20


def test_only_deflate_is_unpacked(altered):
    with pytest.raises(SpanwiseError, match="not a Spanwise model"):
        spanwise.load(altered(method=zipfile.ZIP_BZIP2))


def test_no_member_is_written_to_disk(altered, tmp_path):
    spanwise.load(altered(extra={"escaped": b"x", "inner/../escaped.py": b"x"}))
    assert sorted(each.name for each in tmp_path.iterdir()) == ["altered.spanwise", "weights.safetensors"]


@pytest.mark.parametrize(
    "changes",
    [
        {"manifest": lambda fields: fields["labels"].pop()},
        {"manifest": lambda fields: b"[" * 100_000},
        {"vocabularies": lambda fields: b"[]"},
        {"vocabularies": lambda fields: fields.update(units=["a"] * 500 + ["oslo", "Oslo"])},
        {"graph": lambda model: model.SerializeToString()[:-9]},
        {"graph": lambda model: b""},
    ],
)
def test_parts_that_do_not_fit_are_found_at_load(altered, changes):
    with pytest.raises(SpanwiseError, match="damaged"):
        spanwise.load(altered(**changes))


def test_changed_bytes_in_a_graph_give_only_our_error(altered):
    chance, refused = random.Random(0), 0

    def flip(model):
        raw = bytearray(model.SerializeToString())
        raw[chance.randrange(len(raw))] ^= 1 << chance.randrange(8)
        return bytes(raw)

    for _ in range(30):
        try:
            spanwise.load(altered(graph=flip))("Ask Omar!")
        except SpanwiseError:
            refused += 1
    assert refused > 10


def test_info_copes_with_any_record_of_training(altered, run):
    result = run("info", altered(manifest=lambda fields: fields.update(run={}, data={"train": 1})))
    assert (result.code, result.out.count("labels")) == (0, 1)


def test_onnx_runtime_is_told_not_to_report_before_it_is_imported():
    code = """
import os, sys, spanwise
sys.addaudithook(
    lambda event, given: event == "import" and given[0] == "onnxruntime"
    and (print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True), os._exit(0))
)
spanwise.analyze("Oslo")
"""
    bare = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    bare["SPANWISE_KERNEL"] = "numpy"
    assert subprocess.check_output([sys.executable, "-c", code], env=bare, text=True) == "1\n"
