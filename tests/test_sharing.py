"""One pipeline among threads and processes."""

import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import spanwise
from spanwise import SpanwiseError
from spanwise.pipeline import pipeline_of
from spanwise.runtime.modelfile import ModelFile

STORED = Path(__file__).with_name("stored") / "1"
TEXTS = [
    text
    for day in range(1, 29)
    for text in (f"张伟3月{day}日在上海滩牌门店", f"Peter Holmes left Dublin {day} days ago.")
]
PROCESSES = """
import functools, multiprocessing, sys, spanwise

nlp = spanwise.load(threads=2, dictionary=["上海滩牌"])
texts = ["张伟昨天在上海滩牌门店" * 40, "Peter Holmes left Dublin on Friday. " * 40]
work = functools.partial(nlp, reference="2025-03-12")
expected = [*map(work, texts)]
with multiprocessing.get_context(sys.argv[1]).Pool(1) as pool:
    print(pool.map(work, texts) == expected == [*map(work, texts)])
"""


def test_a_pipeline_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        spanwise.load("zh").layers = ()


def test_threads_with_their_own_options_get_their_own_results():
    def work(nlp, number):
        standard = "pku" if number % 2 else None
        return list(nlp.pipe(TEXTS[number:], reference=f"{2000 + number}-03-12", standard=standard))

    shared, alone = (spanwise.load(dictionary=[("上海滩牌", "BRAND")]) for _ in range(2))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(work, [shared] * 16, range(16)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [work(alone, number) for number in range(16)]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_child_process_finds_the_same(method):
    assert (
        subprocess.check_output([sys.executable, "-c", PROCESSES, method], text=True, timeout=300) == "True\n"
    )


@pytest.mark.parametrize(
    "make",
    [
        spanwise.load,
        lambda: spanwise.load("zh", dictionary=[("上海滩牌", "BRAND")]),
        lambda: spanwise.load("zh", words=STORED / "words.spanwise", entities=STORED / "zh.spanwise"),
        lambda: spanwise.load(STORED / "en.spanwise", threads=2),
    ],
)
def test_a_pickle_is_small_and_gives_the_same_pipeline(make):
    nlp = make()
    expected = list(nlp.pipe([*TEXTS, "".join(TEXTS)], reference="2025-03-12"))
    pickled = pickle.dumps(nlp)
    assert len(pickled) < 2000
    again = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert repr(again) == repr(nlp)
    assert list(again.pipe([*TEXTS, "".join(TEXTS)], reference="2025-03-12")) == expected


def test_a_model_with_no_file_travels_whole():
    nlp = pipeline_of(ModelFile.load(STORED / "en.spanwise"))
    assert pickle.loads(pickle.dumps(nlp))("Ask Omar!") == nlp("Ask Omar!")


def test_a_pickle_survives_a_change_of_folder_and_reads_its_model_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(spanwise.load(Path(shutil.copy(STORED / "en.spanwise", "my.spanwise"))))
    monkeypatch.chdir(STORED)
    first = pickle.loads(pickled)
    (tmp_path / "my.spanwise").unlink()
    assert pickle.loads(pickled)("Ask Omar!") == first("Ask Omar!")


def test_a_pickle_refuses_a_model_that_is_gone_or_changed(tmp_path):
    path = Path(shutil.copy(STORED / "en.spanwise", tmp_path))
    pickled = pickle.dumps(spanwise.load(path))
    shutil.copy(STORED / "crf.spanwise", path)
    with pytest.raises(SpanwiseError, match="has changed since"):
        pickle.loads(pickled)
    path.unlink()
    with pytest.raises(SpanwiseError, match="is not on this machine"):
        pickle.loads(pickled)
