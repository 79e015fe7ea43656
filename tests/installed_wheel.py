"""Run by `make wheel-test`: the installed wheel works with no PyTorch, and says what training needs."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import spanwise

assert find_spec("torch") is None
assert Path(spanwise.__file__).is_relative_to(sys.prefix)
assert spanwise.cut("我们在成都招聘") == ["我们", "在", "成都", "招聘"]
assert {each.text for each in spanwise.keywords("It is a boiler.\n\n这是电池。")} == {"boiler", "电池"}

command = Path(sys.executable).with_name("spanwise")
version = subprocess.check_output([command, "--version"], text=True)
assert "compiled kernel:" in version, version
texts = "我们明天去成都\nShe moved to Toronto yesterday.\n"
ran = subprocess.run(
    [command, "analyze", "--reference", "2025-03-12"], input=texts.encode(), capture_output=True, check=True
)
docs = [json.loads(line) for line in ran.stdout.splitlines()]
assert [[entity["text"] for entity in doc["entities"]] for doc in docs] == [["成都"], ["Toronto"]]
assert [[time["value"] for time in doc["times"]] for doc in docs] == [["2025-03-13"], ["2025-03-11"]]

ran = subprocess.run([command, "train", "any.jsonl", "-o", "any.spanwise"], capture_output=True, text=True)
[line] = ran.stderr.splitlines()
assert ran.returncode == 1
assert 'pip install ".[train]"' in line
print("The wheel works without PyTorch.")
