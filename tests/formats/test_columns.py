"""Columns, CoNLL-U and segmented text."""

import pytest

from spanwise import SpanwiseError, SpanwiseWarning, read

TOKENS = ["Lena", "Voss", "left", "Oslo", "today"]
SENTENCE = ("Lena Voss left Oslo today", [(0, 9, "PER"), (15, 19, "LOC")])
CLEAN = "Lena\tB-PER\nVoss\tI-PER\nleft\tO\nOslo\tB-LOC\ntoday\tO\n\n" * 2


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER O B-LOC O",
        "I-PER I-PER O I-LOC O",
        "B-PER E-PER O S-LOC O",
        "B-PER L-PER O U-LOC O",
        "b-per i-per o b-loc o",
        "b-PER i-PER O b-LOC O",
        "B_PER I_PER O B_LOC O",
        "PER-B PER-I O LOC-B O",
        "PER PER O LOC O",
    ],
)
def test_every_way_to_write_tags(save, marked, tags):
    rows = "".join(f"{token} {tag}\n" for token, tag in zip(TOKENS, tags.split(), strict=True))
    assert marked(read(save(rows))) == [SENTENCE]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", "    "),
        CLEAN.replace("\t", " \t"),
        CLEAN.replace("\t", "\t\t"),
        CLEAN.replace("\n", " \n"),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.replace("\t", " NNP I-NP "),
        CLEAN.replace("\n\n", "\n-DOCSTART- -X- O\n"),
        CLEAN.replace("\t", " ").replace("\n", "\t\n"),
        CLEAN.rstrip(),
        "\n\n" + CLEAN.replace("\n\n", "\n\n\n\n"),
        "# exported on Monday\n" + CLEAN,
        "# id 7\tdomain=en\n" + CLEAN.replace("\t", " _ _ "),
        "Token\tTag\n" + CLEAN,
        "word label\n" + CLEAN.replace("\t", " "),
    ],
)
def test_ordinary_variations(save, marked, content):
    assert marked(read(save(content))) == [SENTENCE] * 2


@pytest.mark.parametrize("between", ["\t", " "])
def test_the_tags_of_inner_spans_do_not_break_the_outer_one(save, marked, between):
    rows = "Oslo B-ORG B-LOC\nAirways I-ORG\nflies O\ndaily O\n".replace(" ", between)
    with pytest.warns(SpanwiseWarning, match="line 1: a row has further tags"):
        assert marked(read(save(rows))) == [("Oslo Airways flies daily", [(0, 12, "ORG")])]


def test_a_hash_is_a_token_or_a_comment(save):
    [doc] = read(save("# sent_id = 7\n# O\nvisit O\nOslo B-LOC\n"))
    assert [word.text for word in doc.words] == ["#", "visit", "Oslo"]
    assert doc.meta == {"id": "7"}


def test_a_token_with_a_space_is_kept_whole(save, marked):
    with pytest.warns(SpanwiseWarning, match="line 2: a row with extra fields"):
        assert marked(read(save("in O\nNew York B-LOC\nnow O\n"))) == [("in New York now", [(3, 11, "LOC")])]


def test_numbered_rows_with_their_text(save, marked):
    content = "# text = Oslo's cold.\n1\tOslo\tB-LOC\t-\tkim\n2\t's\tO\n3\tcold\tO\t-\t-\n4\t.\tO\t-\t-\n"
    assert marked(read(save(content))) == [("Oslo's cold.", [(0, 4, "LOC")])]
    with pytest.warns(SpanwiseWarning, match="do not spell"):
        assert read(save(content.replace("cold.", "warm.")))[0].text == "Oslo 's cold ."


@pytest.mark.parametrize("space", [" ", "\u3000"])
@pytest.mark.parametrize("between", [" ", "\t"])
def test_characters_join_with_nothing_and_may_be_spaces(save, marked, space, between):
    rows = zip(f"去{space}苏州市", ["O", "O", "B-GPE.NAM", "M-GPE.NAM", "E-GPE.NAM"], strict=True)
    docs = read(save("".join(f"{char}{between}{tag}\n" for char, tag in rows)))
    assert marked(docs) == [(f"去{space}苏州市", [(2, 5, "GPE.NAM")])]
    assert docs[0].words is None


def test_position_digits_are_taken_off(save, marked):
    assert marked(read(save("苏0\tB-LOC\n州1\tI-LOC\n30\tO\n号0\tO\n"))) == [("苏州3号", [(0, 2, "LOC")])]


def test_join_can_be_overridden(save):
    path = save("我们 O\n爱 O\n苏州 B-LOC\n")
    assert [read(path, join=join)[0].text for join in (None, "space")] == ["我们爱苏州", "我们 爱 苏州"]


def test_letters_without_types_mark_words(save):
    [doc] = read(save("我 B\n们 E\n爱 S\n苏 B\n州 E\n"))
    assert ([word.text for word in doc.words], doc.entities) == (["我们", "爱", "苏州"], None)


@pytest.mark.parametrize("row", ["left\tB_PER", "left\tX-PER", "#left\tX-PER", "left"])
def test_a_bad_row_stops_or_costs_its_sentence(save, marked, row):
    path = save(CLEAN + CLEAN.replace("left\tO", row, 1))
    with pytest.raises(SpanwiseError, match=r"data\.txt, line 15: .*--on-error skip"):
        read(path)
    with pytest.warns(SpanwiseWarning, match=r"line 15: a bad row was skipped \(once\)"):
        assert marked(read(path, on_error="skip")) == [SENTENCE] * 3


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("B-LOC", "I-LOC", "line 4: an inside tag with no beginning"),
        ("I-PER", "I-Per", "line 2: .*letter case"),
    ],
)
def test_repairs_of_tags_are_reported(save, marked, old, new, warning):
    with pytest.warns(SpanwiseWarning, match=warning):
        assert marked(read(save(CLEAN.replace(old, new, 1)))) == [SENTENCE] * 2


@pytest.mark.parametrize("blank", ["", " ", "\u200e"])
def test_blank_tokens_are_reported(save, blank):
    with pytest.warns(SpanwiseWarning, match="line 2: a blank token"):
        [doc] = read(save(f"Oslo\tB-LOC\n{blank}\tO\nwaits\tO\n"))
    assert [word.text for word in doc.words] == ["Oslo", "waits"]


def test_conllu_ranges_empty_nodes_and_spaces(save):
    rows = [
        ("1", "We", "PRON", "_"),
        ("2-3", "can't", "_", "_"),
        ("2", "ca", "AUX", "_"),
        ("3", "n't", "PART", "_"),
        ("3.1", "go", "VERB", "_"),
        ("4", "leave", "VERB", "_"),
        ("5", "Oslo", "PROPN", "NER=B-LOC|SpaceAfter=No"),
        ("6", ".", "PUNCT", "_"),
    ]
    [doc] = read(
        save("".join(f"{n}\t{form}\t_\t{tag}\t_\t_\t0\t_\t_\t{misc}\n" for n, form, tag, misc in rows))
    )
    assert doc.text == "We can't leave Oslo."
    assert [(word.text, word.label) for word in doc.words[:2]] == [("We", "PRON"), ("can't", "AUX+PART")]
    assert [(entity.text, entity.label) for entity in doc.entities] == [("Oslo", "LOC")]


@pytest.mark.parametrize("between", [" ", "  ", "\u3000", "\t"])
def test_segmented_text_keeps_a_space_only_between_latin_words(save, between):
    words = ["我们", "喜欢", "Nova", "Pad", "的", "屏幕"]
    [doc] = read(save(between.join(words) + between + "\n\n"))
    assert (doc.text, doc.entities) == ("我们喜欢Nova Pad的屏幕", None)
    assert [word.text for word in doc.words] == words


def test_segmented_text_with_parts_of_speech(save):
    [doc] = read(save("[苏州/ns  博物馆/n]nt  的/u  1/2/m  //w  [/w\n"))
    assert [(word.text, word.label) for word in doc.words] == [
        ("苏州", "ns"), ("博物馆", "n"), ("的", "u"), ("1/2", "m"), ("/", "w"), ("[", "w"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    ["今天天气很好。\n我们去公园散步。\n", "It is cold.\nWe stay in.\n", "我们 r\n喜欢 v\n苏州 ns\n"],
)
def test_other_text_is_not_taken_for_labels(save, content):
    with pytest.raises(SpanwiseError, match=r"has no labels.*--format"):
        read(save(content))


@pytest.mark.parametrize(
    "content",
    [
        "in O\nNew B-Place name\nYork I-Place name\n",
        "-DOCSTART- -X- O\nin -X- _ O\nNew -X- _ B-Place name\nYork -X- _ I-Place name\n",
        "1 in O\n2 New B-Place name\n3 York I-Place name\n",
        "in\tO\nNew\tB-Place name\nYork\tI-Place name\n",
        "in\tO\nNew\tPlace name\nYork\tPlace name\n",
    ],
)
def test_a_label_with_a_space(save, marked, content):
    assert marked(read(save(content))) == [("in New York", [(3, 11, "Place name")])]
