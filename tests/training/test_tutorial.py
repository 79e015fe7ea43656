"""The tutorial's commands, as they stand in it, on a tiny corpus and a tiny BERT."""

import json
import re
import shlex
from pathlib import Path

import spanwise

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
BRIEF = ["--set=training.epochs=1", "--set=training.min_steps=150", "--set=training.checks=1"]


def test_from_a_doccano_export_to_a_served_student(run, serving, entity_docs, tiny_bert):
    for name, seed in (("labelled.jsonl", 0), ("test.jsonl", 1)):
        rows = [
            {"id": number, "text": doc.text, "label": [[e.start, e.end, e.label] for e in doc.entities]}
            for number, doc in enumerate(entity_docs("en", seed=seed))
        ]
        Path(name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    Path("raw.txt").write_text("".join(f"{doc.text}\n" for doc in entity_docs("en", seed=2)))
    script = "".join(re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL))
    for program, *arguments in map(shlex.split, script.splitlines()):
        if program == "curl":
            route, body = arguments[0].removeprefix("localhost:8000"), json.loads(arguments[2])
        elif arguments[0] == "serve":
            options = arguments[1:]
        else:
            arguments += BRIEF * (arguments[0] in ("train", "distill"))
            arguments += [
                f"--set={key}={value}" for key, value in tiny_bert.items() if "--recipe" in arguments
            ]
            result = run(*arguments)
            assert result.code == 0, result.err
    with serving(*options) as served:
        [doc] = served.client.post(route, json=body).json()["docs"]
    student = spanwise.load("small.spanwise")
    assert doc == student(body["texts"][0]).to_dict()
    assert spanwise.evaluate(student, entity_docs("en", seed=3))["f1"] > 0.8  # its teacher is a poor one
    assert Path("report.html").exists()
    assert len(Path("to-correct.jsonl").read_text("utf-8").splitlines()) == 80
