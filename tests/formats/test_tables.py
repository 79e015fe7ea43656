"""CSV and TSV, and what goes for files of any format: folders, compression, and errors."""

import gzip
import lzma

import pytest

from spanwise import SpanwiseError, SpanwiseWarning, read

TOKENS = 'sentence_id,word,pos,tag\n1,Oslo,N,B-LOC\n1,",",P,O\n1,NA,N,O\n2,Lena,N,B-PER\n2,Voss,N,I-PER\n'
SENTENCES = [("Oslo , NA", [(0, 4, "LOC")]), ("Lena Voss", [(0, 9, "PER")])]


@pytest.mark.parametrize(
    "content",
    [
        TOKENS,
        "\ufeff" + TOKENS.replace("\n", "\r\n") + ",,,\r\n\r\n",
        TOKENS.replace("\n", "\r"),
        "sep=;\n" + TOKENS.replace(",", ";").replace('";"', ","),
        TOKENS.replace(",", "\t").replace('"\t"', ","),
        f"```csv\n{TOKENS}```\n",
        "Labels of March,,,\n\n" + TOKENS,
        TOKENS.replace("sentence_id,word,pos,tag", "Sentence #, Word, POS, TAG"),
        TOKENS.replace('1,"', ',"').replace("1,NA", ",NA").replace("2,Voss", ",Voss"),
        TOKENS.replace("\n1,NA", "\n\n1,NA"),
        TOKENS.replace("2,Lena", "sentence_id,word,pos,tag\n2,Lena"),
        TOKENS.replace("sentence_id", "id"),
        TOKENS.replace("sentence_id", "line").replace("2,Lena", "\n2,Lena"),
        TOKENS.replace("B-LOC", "b-loc").replace("B-PER", "b-per").replace("I-PER", "i-per"),
    ],
)
def test_a_token_on_each_row(save, marked, content):
    assert marked(read(save(content))) == SENTENCES


def test_a_text_on_each_row(save):
    docs = read(save('Id;Text;Text\n007;"One; ""two""\r\nthree";x\n8;\'=kept\n', "a.csv"))
    assert [(doc.text, doc.entities) for doc in docs] == [('One; "two"\r\nthree', None), ("'=kept", None)]
    assert docs[0].meta == {"Id": "007", "Text 3": "x"}


def test_a_span_on_each_row(save, marked):
    docs = read(save("Text,Start,End,Label\nLena in Oslo,0,4,PER\nLena in Oslo,8,12,LOC\nHello,,,\n"))
    assert marked(docs) == [("Lena in Oslo", [(0, 4, "PER"), (8, 12, "LOC")]), ("Hello", [])]


def test_a_tsv_that_does_not_quote(save, marked):
    texts = ['"Hello," he said', '"never closed', 'five foot 3"', "plain"]
    docs = read(save("id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)), "a.tsv"))
    assert [doc.text for doc in docs] == texts
    assert marked(read(save('word\ttag\n"\tO\nOslo\tB-LOC\n"\tO\n'))) == [('" Oslo "', [(2, 6, "LOC")])]


@pytest.mark.parametrize(
    ("row", "message"), [('2,"never closed', "not closed"), ("2,one, two", "has 3 cells")]
)
def test_a_bad_row_costs_only_itself(save, row, message):
    path = save(f"id,text\n1,first\n{row}\n3,third\n4,fourth\n", "a.csv")
    with pytest.raises(SpanwiseError, match=f"line 3: .*{message}"):
        read(path)
    with pytest.warns(SpanwiseWarning, match="line 3: a bad row"):
        assert [doc.text for doc in read(path, on_error="skip")] == ["first", "third", "fourth"]


def test_the_text_column_is_named_not_guessed(save):
    path = save("id,Body\n1,Hello\n", "a.csv")
    with pytest.raises(SpanwiseError, match=r"'id,Body'.*--field"):
        read(path)
    assert read(path, field="body")[0].text == "Hello"


def test_a_column_file_may_start_with_the_word_text(save):
    assert read(save("text\tO\nOslo\tB-LOC\n", "a.tsv"))[0].text == "text Oslo"


def test_a_folder_of_mixed_and_packed_files(save, marked):
    save(gzip.compress(TOKENS.encode()), "in/a.csv.gz")
    save(lzma.compress(b"Rome B-LOC\n"), "in/more/b.xz")
    save("Read me first.", "in/README.md")
    save(b"\xff\xfe", "in/.DS_Store")
    folder = save("Just some notes.", "in/notes.txt").parent
    with pytest.warns(SpanwiseWarning, match=r"notes\.txt.*no known format was skipped \(once\)"):
        assert marked(read(folder)) == [*SENTENCES, ("Rome", [(0, 4, "LOC")])]


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        ("", "a.txt", {}, "has no documents"),
        ("苏 B-LOC\n州 I-LOC\n".encode("gbk"), "a.txt", {}, "--encoding"),
        (TOKENS.encode("utf-16"), "a.csv", {}, "--encoding"),
        (b"PK\x03\x04\xff", "a.xlsx", {}, "Save it as CSV"),
        (TOKENS, "a.csv", {"format": "excel"}, "Choose one of brat, "),
        (TOKENS, "a.csv", {"on_error": "ignore"}, "Choose one of stop, skip"),
        (TOKENS, "a.csv", {"format": "doccano"}, "line 1: this is not valid JSON"),
    ],
)
def test_errors_give_the_remedy(save, content, name, options, message):
    with pytest.raises(SpanwiseError, match=message):
        read(save(content, name), **options)
