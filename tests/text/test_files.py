import gzip
import io
import lzma

import pytest

from spanwise import SpanwiseError
from spanwise.text.controls import harmless
from spanwise.text.files import read_lines

CONTENT = "\ufeffone\r\n二\u2028three\x85\n\nlast".encode()
LINES = [(1, "one"), (2, "二\u2028three\x85"), (3, ""), (4, "last")]


@pytest.mark.parametrize(("name", "pack"), [("a", bytes), ("a.gz", gzip.compress), ("a.XZ", lzma.compress)])
def test_only_lf_ends_a_line(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(CONTENT))
    assert list(read_lines(tmp_path / name)) == LINES


def test_standard_input_is_read_and_left_open(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO(CONTENT), "ascii")
    monkeypatch.setattr("sys.stdin", stdin)
    assert list(read_lines("-")) == LINES
    assert not stdin.closed


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-16", "utf-16-le", "utf-16-be"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    (tmp_path / "a").write_bytes("name 中文\n第二行\n".encode(encoding))
    with pytest.raises(SpanwiseError, match=r"line 1: .*--encoding"):
        list(read_lines(tmp_path / "a"))
    assert list(read_lines(tmp_path / "a", encoding=encoding)) == [(1, "name 中文"), (2, "第二行")]


def test_the_line_of_a_bad_byte_is_exact_far_into_a_file(tmp_path):
    (tmp_path / "a").write_bytes("好的 line\n".encode() * 5000 + b"bad \xff\n" + b"more\n" * 10)
    with pytest.raises(SpanwiseError, match="line 5001: "):
        list(read_lines(tmp_path / "a"))


@pytest.mark.parametrize(
    ("name", "encoding", "message"),
    [
        ("missing", "utf-8", "no such file"),
        ("", "utf-8", "is a folder"),
        ("cut.gz", "utf-8", "cut short"),
        ("plain.xz", "utf-8", "not compressed"),
        ("plain.xz", "klingon", "not an encoding"),
        ("plain.xz", "hex", "not an encoding"),
    ],
)
def test_errors_name_the_cause(tmp_path, name, encoding, message):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"words\n" * 100)[:-12])
    (tmp_path / "plain.xz").write_bytes(b"words and more words\n")
    with pytest.raises(SpanwiseError, match=message):
        list(read_lines(tmp_path / name, encoding=encoding))


def test_control_characters_are_spelled_out():
    assert harmless("a\x1b[2J\x9b\u202e\ud800\n好👩‍🔧", keep="\n") == "a\\x1b[2J\\x9b\\u202e\\ud800\n好👩‍🔧"
