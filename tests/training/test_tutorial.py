"""The tutorial's commands, as they stand in it, on its own sample. Its teacher is a tiny BERT."""

import json
import re
import shlex
import shutil
from pathlib import Path

import spanwise

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
BRIEF = ["--set=training.epochs=1", "--set=training.min_steps=30", "--set=training.checks=1"]


def test_from_200_sentences_to_a_served_model(run, serving, tiny_bert):
    shutil.copytree(TUTORIAL.with_suffix(""), ".", dirs_exist_ok=True)
    script = "".join(re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL))
    printed = ""
    for program, *arguments in map(shlex.split, script.splitlines()):
        if program == "curl":
            route, body = arguments[0].removeprefix("localhost:8000"), json.loads(arguments[2])
        elif arguments[0] == "serve":
            options = arguments[1:]
        else:
            if "--from" in arguments:
                assert shlex.join(arguments) in printed  # as `check` suggests
            if "--recipe" in arguments:
                arguments += [f"--set={key}={value}" for key, value in tiny_bert.items()]
            result = run(*arguments, *BRIEF * ("--max-minutes" in arguments))
            assert result.code == 0, result.err
            printed += result.out
    with serving(*options) as served:
        [doc] = served.client.post(route, json=body).json()["docs"]
    nlp = spanwise.load("my.spanwise")
    assert doc == nlp(body["texts"][0]).to_dict()
    scores = spanwise.evaluate(nlp, spanwise.read("test.jsonl"))
    assert scores["labels"].keys() == {"person", "company", "place", "part"}
    assert scores["f1"] > 0.75
    assert Path("report.html").exists()
    assert len(Path("to-correct.jsonl").read_text("utf-8").splitlines()) == 20
