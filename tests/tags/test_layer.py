"""The layer `pos`, by the bundled models, in each place that it reaches."""

import json
import pickle
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning
from spanwise.tags import tag_words
from spanwise.tags.gold import tagged_words
from spanwise.tags.tagsets import PEKING, UPOS

nlp = spanwise.load()
ZH, EN = "我们在成都买了三本书。", "She can't book the old room."


def tags_of(text, **options):
    return [(word.text, word.pos, word.tag) for word in nlp(text, only="pos", **options).words]


def test_chinese_words_get_both_kinds_of_tag():
    assert " ".join("/".join(each) for each in tags_of(ZH)) == (
        "我们/PRON/r 在/ADP/p 成都/PROPN/ns 买/VERB/v 了/AUX/u 三/NUM/m 本/NOUN/q 书/NOUN/n 。/PUNCT/w"
    )


def test_an_english_words_tag_depends_on_its_neighbours():
    assert " ".join(pos for _, pos, _ in tags_of(EN)) == "PRON AUX PART VERB DET ADJ NOUN PUNCT"
    assert tags_of("She read the book.")[3] == ("book", "NOUN", None)


def test_a_call_that_does_not_name_it_has_no_tags():
    word = nlp(ZH, only="words").words[0]
    assert (word.pos, word.tag, list(word.to_dict())) == (None, None, ["start", "end", "text"])


def test_each_sentence_is_tagged_in_its_own_language_and_each_block_alone():
    assert tags_of(f"{ZH} {EN}") == tags_of(ZH) + tags_of(EN)
    cells = ["They will", "book", "rooms"]
    assert tags_of("\t".join(cells)) == [each for cell in cells for each in tags_of(cell)]


@pytest.mark.parametrize(
    "text", ["", " \n", "😀", "\ud800\0", "x" * 5000, f"| {ZH} | 3 |\n\n# {EN}\n- a\r\n"]
)
@pytest.mark.parametrize("lang", [None, "zh", "en"])
def test_every_word_of_any_text_is_kept_and_tagged(text, lang):
    tagged = tags_of(text, lang=lang)
    assert [word for word, _, _ in tagged] == [w.text for w in nlp(text, only="words", lang=lang).words]
    assert all(pos in UPOS and tag in (None, *PEKING) for _, pos, tag in tagged)


def test_words_that_are_already_cut_keep_their_cuts():
    tags = tag_words(["我们", " ", "喜欢", "天府广场"])
    assert tags[:3] == [("PRON", "r"), (None, None), ("VERB", "v")]
    assert tags[3][0] in ("NOUN", "PROPN")
    listed = spanwise.load("zh", dictionary=["三本书"])(ZH, only="pos")
    assert "三本书" in [word.text for word in listed.words]


def test_tags_go_through_json_and_pickles(tmp_path):
    docs = list(nlp.pipe([ZH, EN], only="pos"))
    assert docs[0].to_dict()["words"][0] == {"start": 0, "end": 2, "text": "我们", "pos": "PRON", "tag": "r"}
    spanwise.write(docs, tmp_path / "out.jsonl")
    assert spanwise.read(tmp_path / "out.jsonl") == docs == pickle.loads(pickle.dumps(docs))


def test_a_words_position_in_a_users_file_is_not_a_part_of_speech():
    assert Doc("ab", words=[{"start": 0, "end": 2, "pos": 7}]).words[0].pos is None


def test_the_formats_with_room_for_tags_get_them(run, tmp_path):
    def written(format, text=ZH):
        return run("analyze", "--text", text, "--only", "pos", "--to", format).out

    assert "\n3\t成都\t_\tPROPN\tns\t_\t_\t_\t_\tSpaceAfter=No\n" in written("conllu")
    assert "\n1\tShe\t_\tPRON\t_\t_\t_\t_\t_\t_\n" in written("conllu", EN)
    assert written("segmented").startswith("我们/r  在/p  成都/ns  ")
    assert "成都/PROPN ns" in written("view")
    assert "<small>PROPN ns</small>" in nlp(ZH, only="pos")._repr_html_()
    with pytest.warns(SpanwiseWarning, match="parts of speech"):
        spanwise.write([Doc(ZH, words=nlp(ZH, only="pos").words, entities=[])], tmp_path / "out.conll")


def test_a_users_column_named_pos_passes_through(run):
    row = json.dumps({"text": EN, "pos": 3})
    out = json.loads(run("analyze", "--from", "jsonl", "--only", "pos", stdin=row).out)
    assert (out["pos"], out["words"][0]["pos"]) == (3, "PRON")


def test_spacys_tokens_get_the_tags_of_the_words_that_they_lie_in():
    import spacy

    language = spacy.blank("zh")  # a token for each character
    language.add_pipe("spanwise", config={"options": {"only": ["pos"]}})
    assert [(token.pos_, token.tag_) for token in language(ZH)][2:5] == [("ADP", "p"), *[("PROPN", "ns")] * 2]


def test_gold_is_scored_in_its_own_tag_set(run):
    Path("gold.txt").write_text("我们/r 在/p 成都/n 买书/v\n", "utf-8")
    scores = json.loads(run("evaluate", "zh", "gold.txt", "--only", "pos", "--json").out)
    assert (scores["recall"], scores["labels"]["r"]["f1"], scores["labels"]["n"]["recall"]) == (0.5, 1, 0)
    penn = [Doc("She reads", words=[(0, 3, "PRP"), (4, 9, "VBZ")])]
    assert list(spanwise.evaluate(nlp, penn, only="pos")["labels"]) == ["PRON", "VERB"]
    with pytest.raises(SpanwiseError, match="no parts of speech"):
        spanwise.evaluate(nlp, [Doc("She", words=[(0, 3)])], only="pos")


def test_a_token_of_two_words_is_scored_as_two():
    [words] = tagged_words([Doc("I can't", words=[(0, 1, "PRON"), (2, 7, "AUX+PART")])])
    assert [(word.text, word.pos) for word in words] == [("I", "PRON"), ("ca", "AUX"), ("n't", "PART")]


def test_peking_tags_become_upos_by_word_and_by_what_follows():
    text, tags = "这本书是这", "rqnvr"
    [words] = tagged_words([Doc(text, words=[(at, at + 1, tag) for at, tag in enumerate(tags)])])
    assert [word.pos for word in words] == ["DET", "NOUN", "NOUN", "AUX", "PRON"]
