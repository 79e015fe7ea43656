"""spaCy's formats, as spaCy itself writes them."""

import json

import pytest

from spanwise import SpanwiseError, SpanwiseWarning, read

TEXT = "Lena Voss left Oslo. It rained."
EXPECTED = [(TEXT, [(0, 9, "PER"), (15, 19, "LOC")])]


@pytest.fixture(scope="module")
def nlp():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


@pytest.fixture
def doc(nlp):
    doc = nlp(TEXT)
    doc.ents = [doc.char_span(*span) for span in EXPECTED[0][1]]
    return doc


def test_a_docbin(nlp, doc, tmp_path, marked, run):
    from spacy.tokens import DocBin

    nested = nlp("Bank of Oslo")
    nested.spans["sc"] = [nested.char_span(0, 12, "ORG"), nested.char_span(8, 12, "LOC")]
    DocBin(docs=[doc, nested, nlp("Not labelled")]).to_disk(path := tmp_path / "train.spacy")
    *labelled, plain = docs = read(path)
    assert marked(labelled) == [*EXPECTED, ("Bank of Oslo", [(0, 12, "ORG"), (8, 12, "LOC")])]
    assert (plain.entities, [word.text for word in plain.words]) == (None, ["Not", "labelled"])
    assert read(path, format="spacy") == read(tmp_path, format="docbin") == docs
    assert run("cut", "-m", "en", path).out.splitlines()[1:] == ["Bank of Oslo", "Not labelled"]
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(SpanwiseError, match="not a DocBin, or it is damaged"):
        read(path)


def test_both_kinds_of_json(doc, save, marked):
    from spacy.training import docs_to_json

    assert marked(read(save([doc.to_json()]))) == EXPECTED
    older = docs_to_json([doc])
    assert marked(read(save(json.dumps([older], indent=1)))) == EXPECTED
    [paragraph] = older["paragraphs"]
    paragraph["raw"] = None
    paragraph["sentences"][0]["tokens"][2]["ner"] = "-"
    for token in paragraph["sentences"][1]["tokens"]:
        del token["ner"]
    with pytest.warns(SpanwiseWarning, match=r"tag is unknown .*\(once\)"):
        first, second = read(save(json.dumps([older])))
    assert (marked([first]), second.entities) == ([(TEXT[:20], EXPECTED[0][1])], None)


@pytest.mark.parametrize("tag", ["|NN", ""])
def test_lines_of_words_with_bars(save, marked, tag):
    lines = "text#|O a|b#|O\n\nLena#|B-PER Voss#|I-PER left#|O Oslo#|B-LOC\n".replace("#", tag)
    assert marked(read(save(lines))) == [("text a|b", []), (TEXT[:19], EXPECTED[0][1])]
    with pytest.raises(SpanwiseError, match=r"line 4: 'today' is not word\|"):
        read(save(lines + "today\n"))
