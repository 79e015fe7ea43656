"""Training under `accelerate launch`, with two processes on the CPU."""

import json
import os
import socket
import subprocess
import sys

import pytest

import spanwise
from spanwise.runtime.modelfile import ModelFile

NO_CHANCE = ("dropout", "singletons", "units.dropout", "affixes.dropout")


def test_two_processes_train_the_weights_of_one(entity_docs, tiny, tmp_path):
    data, docs = tmp_path / "train.jsonl", entity_docs("en")
    data.write_text("".join(f"{json.dumps(doc.to_dict())}\n" for doc in docs))
    settings = tiny | {f"embeddings.{name}": 0 for name in NO_CHANCE} | {"encoder.dropout": 0}
    settings |= {
        "training.optimizer": "sgd",
        "training.min_steps": 20,
        "training.checks": 1,
        "training.int8": False,
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = [
        "-m",
        "accelerate.commands.launch",
        "--multi_gpu",
        "--num_processes=2",
        f"--main_process_port={port}",
    ]
    options = [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
    ran = subprocess.run(
        [sys.executable, *launch, "-m", "spanwise", "train", data, *options, "-o", tmp_path / "two.spanwise"],
        env=os.environ
        | {"CUDA_VISIBLE_DEVICES": "", "ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": "lo"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stderr.count("in 2 processes") == 1
    spanwise.train(docs, settings=settings, output=tmp_path / "one.spanwise")
    one, two = (ModelFile.load(tmp_path / f"{name}.spanwise").weights for name in ("one", "two"))
    for name, weight in one.items():
        assert two[name] == pytest.approx(weight, abs=1e-4), name
