"""The train, save, load, predict test that every architecture passes."""

import numpy as np
import pytest
import torch

import spanwise
from spanwise import Doc
from spanwise.runtime.modelfile import Manifest, ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.training import export
from spanwise.training.job import Job
from spanwise.training.settings import resolve
from spanwise.words.segmenter import Segmenter

NO_LEXICON = {"embeddings.lexicon.size": 0}
SMALL_PCNN = {"encoder.channels": [2, 16], "embeddings.units.size": 16, "training.rate": 0.01}
CASES = {
    "fast en": ("fast", "en", {}),
    "fast zh": ("fast", "zh", {}),
    "fast nested": ("fast", "nested", NO_LEXICON),
    "fast words": ("fast", "words", {}),
    "full globalpointer": ("fast", "nested", NO_LEXICON | {"head.efficient": False, "encoder.layers": 2}),
    "bilstm-crf en": ("bilstm-crf", "en", {}),
    "bilstm-crf zh": ("bilstm-crf", "zh", {"head.scheme": "bio"}),
    "bilstm-crf sgd": (
        "bilstm-crf",
        "en",
        {"training.optimizer": "sgd", "training.rate": 0.03, "training.schedule": "inverse"},
    ),
    "bilstm-crf words": ("bilstm-crf", "words", {}),
    "pcnn words": ("pcnn", "words", SMALL_PCNN),
    "pcnn two tags": ("pcnn", "words", SMALL_PCNN | {"head.scheme": "bi"}),
    "bigru-crf": ("bigru-crf", "zh", {}),
    "lstm-cnn-crf": ("lstm-cnn-crf", "en", {}),
    "idcnn-crf": ("idcnn-crf", "zh", {"training.rate": 0.005}),
    "flat-crf zh": ("flat-crf", "zh", {"training.rate": 0.005}),
    "flat-crf en": ("flat-crf", "en", {"training.rate": 0.005}),
    "additive": ("fast", "nested", NO_LEXICON | {"head.additive": True, "training.rate": 0.02}),
    "bert-crf": ("bert-crf", "en", {}),
    "bert-globalpointer": ("bert-globalpointer", "nested", {}),
    "bert-flat-crf": ("bert-flat-crf", "zh", {"embeddings.lattice.path": "times"}),
    "pcnn globalpointer": ("pcnn", "zh", SMALL_PCNN | {"head.type": "globalpointer"}),
}


@pytest.fixture
def make(entity_docs, word_docs):
    def make(kind, seed):
        if kind == "words":
            return word_docs(seed=seed)
        return entity_docs("en" if kind == "en" else "zh", nested=kind == "nested", seed=seed)

    return make


@pytest.mark.parametrize(("recipe", "kind", "settings"), CASES.values(), ids=CASES)
def test_train_save_load_predict(recipe, kind, settings, make, tiny, tiny_bert, tmp_path):
    settings = settings | tiny_bert if "bert" in recipe else settings
    path, layer = tmp_path / "model.spanwise", "words" if kind == "words" else "entities"
    trained = spanwise.train(
        make(kind, 0), dev=make(kind, 1), recipe=recipe, settings=tiny | settings, output=path
    )
    nlp, unseen = spanwise.load(path), make(kind, 2)
    assert nlp.layers == (layer,)
    assert spanwise.evaluate(nlp, unseen)["f1"] > 0.95
    assert [each.name for each in tmp_path.iterdir()] == ["model.spanwise"]

    texts = ["", " ", *(doc.text for doc in unseen[:20]), "x", "".join(doc.text for doc in unseen)]
    docs = list(nlp.pipe(texts))
    assert docs == [nlp(text) for text in texts] == list(trained.pipe(texts))
    assert docs[0] == Doc("", **{layer: []})


GRAPHS = {name: case for name, case in CASES.items() if name != "fast words"} | {
    "no rope": ("fast", "en", {"head.rope": False}),
    "integer products": ("pcnn", "words", {}),
    "max pooling": ("pcnn", "words", {"encoder.pooling": "max", "encoder.window": 3}),
    "average pooling": ("pcnn", "words", {"encoder.pooling": "average", "encoder.window": 5}),
    "k-max pooling": ("pcnn", "words", {"encoder.pooling": "kmax"}),
    "dense crf": ("bilstm-crf", "en", {"encoder.type": "dense"}),
}


def exported(job, *, int8):
    recipe = job.recipe
    manifest = Manifest(task=recipe.task, labels=job.corpus.labels, recipe_name="test", recipe=recipe, seed=0)
    weights = export.weights_of(job.network.eval(), int8=int8)
    graph = None if recipe.tabular else export.bind(job.trace(), weights)
    return ModelFile(manifest, weights, job.vocabularies, graph)


@pytest.mark.parametrize(("recipe", "kind", "settings"), GRAPHS.values(), ids=GRAPHS)
def test_the_graph_scores_as_pytorch_does_and_ignores_its_batch(recipe, kind, settings, make, tiny_bert):
    settings = settings | tiny_bert if "bert" in recipe else settings
    docs = make(kind, 0)
    job = Job(docs, docs, resolve(recipe, settings | NO_LEXICON, docs), None)
    pieces = [job.corpus.items[start:stop] for start, stop in ((0, 41), (50, 51), (60, 67), (70, 100))]
    inputs = job.features.inputs(pieces)

    def spans_of(scores, row, length):
        if scores.ndim == 3:
            return scores[row, :length]
        extra, start = np.indices(scores.shape[2:])
        return scores[row][:, start + extra < length]

    for int8, tolerance in ((False, 2e-5), (True, 0.1)):
        tagger = Tagger.from_file(exported(job, int8=int8))
        expected = (
            job.network({name: torch.from_numpy(each) for name, each in inputs.items()}).detach().numpy()
        )
        for row, piece in enumerate(pieces):
            alone = spans_of(tagger.network(job.features.inputs([piece])), 0, len(piece))
            wanted = spans_of(expected, row, len(piece))
            np.testing.assert_allclose(alone, wanted, atol=tolerance * np.abs(wanted).max())
            if tagger.batch_units > 1:
                np.testing.assert_allclose(
                    spans_of(tagger.network(inputs), row, len(piece)), alone, atol=1e-6
                )


def test_a_table_scores_the_same_whether_it_is_widened_at_load_or_by_rows(make, monkeypatch):
    docs = make("zh", 0)
    job = Job(docs, docs, resolve("fast", NO_LEXICON, docs), None)
    inputs, small = job.features.inputs([job.corpus.items[:41]]), exported(job, int8=True)
    monkeypatch.setattr(export, "NARROW_TABLE_SIZE", 0)
    large = exported(job, int8=True)
    assert small.graph != large.graph
    np.testing.assert_allclose(
        *(Tagger.from_file(each).network(inputs) for each in (small, large)), atol=1e-6
    )


def test_tables_decide_gaps_as_pytorch_does(word_docs):
    docs = word_docs()
    job = Job(docs, docs, resolve("fast", {}, docs), None)
    with torch.no_grad():
        job.network.head.emit.bias.zero_()
        job.network.encoder.layers[0].bias.zero_()
    text = "".join(doc.text for doc in docs).replace("，", "") * 2
    pieces = Segmenter(exported(job, int8=False)).cut(text)
    scores = job.torch_tagger().network(job.features.inputs([text]))[0]
    margin, cuts = scores[1:, 0], np.zeros(len(text) + 1, bool)
    cuts[np.cumsum([len(piece) for piece in pieces])] = True
    clear = np.abs(margin) > 2e-3
    assert clear.mean() > 0.8
    assert 0 < cuts[1:-1].mean() < 1
    assert (cuts[1:-1] == (margin > 0))[clear].all()
