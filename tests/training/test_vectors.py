import pytest

from spanwise import Doc, SpanwiseError
from spanwise.training.job import Job
from spanwise.training.settings import resolve
from spanwise.training.vectors import train_vectors

ENGLISH = [Doc("Oslo is cold", entities=[(0, 4, "LOC")])]
GLOVE = "oslo 1 2 3\nis 4 5 6\nbergen 7 8 9\n"


def job_with(path, docs=ENGLISH, recipe="bilstm-crf"):
    return Job(docs, docs, resolve(recipe, {"embeddings.vectors": path}, docs), None)


@pytest.mark.parametrize(
    "content",
    [
        GLOVE,
        "3 3\n" + GLOVE,
        "3 3\n" + GLOVE.replace("\n", " \n"),
        "\ufeff" + GLOVE.replace("\n", "\r\n") + "\r\n",
    ],
    ids=["glove", "word2vec", "fasttext", "windows"],
)
def test_vectors_reach_seen_and_unseen_words(content, tmp_path):
    (tmp_path / "vectors.txt").write_bytes(content.encode())
    job = job_with(tmp_path / "vectors.txt")
    ids = job.features.inputs([["Oslo", "is", "Bergen", "cold"]])["ids"][0, :, 0]
    rows = job.network.embeddings.tables["units"].weight[ids].tolist()
    assert rows[:3] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    assert ids[3] > 0  # a word with no vector has a row to train


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GLOVE + "cold 1 2\n", "line 4: expected a word and 3 numbers"),
        (GLOVE + "cold 1.0 2.0 3.0 4.0\n", "line 4: expected a word and 3 numbers"),
        (GLOVE + "cold 1 nan 2\n", "line 4"),
        ("bergen 1 2 3\n", "no vector for any word"),
    ],
)
def test_bad_vectors_name_the_line(content, message, tmp_path):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(SpanwiseError, match=message):
        job_with(tmp_path / "vectors.txt")


def test_trained_character_vectors_start_a_pcnn(word_docs, tmp_path):
    from gensim.models import KeyedVectors

    docs, raw, output = word_docs(), tmp_path / "raw.txt", tmp_path / "vectors.txt"
    raw.write_text("\n".join(doc.text for doc in docs), "utf-8")
    assert train_vectors([raw], output, size=120, epochs=1) == len({*"".join(doc.text for doc in docs)})
    job = job_with(output, docs, "pcnn")
    row = job.network.embeddings.tables["units"].weight[job.features.inputs(["圖"])["ids"].item()]
    assert row.tolist() == pytest.approx(KeyedVectors.load_word2vec_format(output)["图"].tolist())


def test_word_vectors_make_a_lattice(entity_docs, tmp_path):
    (tmp_path / "words.txt").write_text("成 0 0 1\n成都 1 2 3\n乌鲁木齐市 4 5 6\n", "utf-8")
    docs = entity_docs("zh")
    job = Job(
        docs, docs, resolve("flat-crf", {"embeddings.lattice.vectors": tmp_path / "words.txt"}, docs), None
    )
    ids = job.features.inputs(["从成都到乌鲁木齐市"])["words"][0, :, 0]
    assert job.network.encoder.words.weight[ids].tolist() == [[1, 2, 3], [4, 5, 6]]
