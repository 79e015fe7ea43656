"""Describe the public surface of the Spanwise that is imported, and store what a later one must offer.

`python tests/release/surface.py tests/release/VERSION`, run once at a release, writes that release's folder.
"""

import dataclasses
import inspect
import json
import pickle
import re
import sys
from pathlib import Path

import typer

import spanwise
from spanwise.cli.main import app
from spanwise.compat import jieba

NOW = "2025-03-12T10:00"
TEXT = "张伟明天在上海滩牌门店开会。"
MODEL = Path(__file__).parent.parent / "stored" / "1" / "en.spanwise"


def arguments(function):
    """Each parameter's name, kind and default. That of a required one is null."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def public_callables():
    """The functions, the constructors and the methods, by dotted name."""
    found = {f"jieba.{name}": getattr(jieba, name) for name in jieba.__all__}
    for name in spanwise.__all__:
        value = getattr(spanwise, name)
        if inspect.isclass(value):
            methods = (each for each in dir(value) if each == "__call__" or not each.startswith("_"))
            found |= {f"{name}.{each}": getattr(value, each) for each in methods}
        if name != "Pipeline":  # which only `load` and `train` make
            found[name] = value
    return {
        name: value
        for name, value in found.items()
        if inspect.isfunction(value) or inspect.ismethod(value) or dataclasses.is_dataclass(value)
    }


def commands():
    """Each command's flags and arguments, with their defaults."""
    return {
        name: {
            flag if each.param_type_name == "option" else f"argument {place}": repr(each.default)
            for place, each in enumerate(sorted(command.params, key=lambda each: each.param_type_name))
            for flag in (*each.opts, *each.secondary_opts)
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def routes():
    """Each route, with the fields of its request and their defaults."""
    from spanwise.server.gate import Gate
    from spanwise.server.openapi import described
    from spanwise.server.service import Service

    nlp = spanwise.load()
    description = described(Service(nlp, nlp, Gate(1000, 1, None))).openapi()
    found = {}
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            fields = {}
            if body := operation.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                fields = description["components"]["schemas"][name]["properties"]
            found[f"{method} {path}"] = {name: field.get("default") for name, field in fields.items()}
    return found


def default_keys():
    """The keys of a document's JSON, and of the first span in each of its layers."""
    row = spanwise.analyze(TEXT, reference=NOW, threshold=0.1).to_dict()  # low, so that no layer is empty
    return {key: list(value[0]) if isinstance(value, list) else None for key, value in row.items()}


def a_doc():
    time = spanwise.find_times(TEXT, reference=NOW)
    name = spanwise.Span(0, 2, "张伟", "PER", 0.75)
    return spanwise.Doc(TEXT, words=[(0, 2)], entities=[name], times=time, reference=NOW, meta={"id": 7})


def pickles():
    from spanwise.pipeline import pipeline_of
    from spanwise.runtime.modelfile import ModelFile

    return {
        "cut": spanwise.cut,
        "lcut": jieba.lcut,
        "analyze": spanwise.analyze,
        "doc": a_doc(),
        "summary": spanwise.Summary("张伟", (spanwise.Span(0, 2, "张伟"),)),
        "dictionary": spanwise.load("zh", dictionary=[("上海滩牌", "BRAND"), ("开会", ["开", "会"])]),
        "trained": pipeline_of(ModelFile.load(MODEL)),  # as `train` returns it: the model travels whole
    }


def store(folder):
    folder.mkdir()
    surface = {
        "names": spanwise.__all__,
        "arguments": {name: arguments(value) for name, value in public_callables().items()},
        "commands": commands(),
        "routes": routes(),
        "keys": default_keys(),
    }
    parts = (
        f'"{part}": {{\n' + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in rows.items()) + "\n}"
        if isinstance(rows, dict)
        else f'"{part}": {json.dumps(rows)}'
        for part, rows in surface.items()
    )
    (folder / "surface.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")
    for name, value in pickles().items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    # A pipeline names its model files by absolute path. In protocol 0, a test can put its own in their place.
    pickled = pickle.dumps(spanwise.load("en", entities=MODEL), 0)
    memos = b"".join(rb"V%b\np\d+\n" % part.encode() for part in MODEL.absolute().parts)
    (folder / "file.pickle").write_bytes(re.sub(memos, b"VMODEL\n", pickled))


if __name__ == "__main__":
    store(Path(sys.argv[1]))
