import pytest
from typer.testing import CliRunner

import spanwise
from spanwise import SpanwiseError
from spanwise.cli.main import app

TEXTS = ["李建国今天去了上海。", "", "门票 45.50 元"]


def run(*arguments, stdin=None):
    result = CliRunner().invoke(app, ["cut", *map(str, arguments)], input=stdin, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def expected(texts, delimiter=" ", standard=None):
    rows = ([word for word in spanwise.cut(text, standard=standard) if word != " "] for text in texts)
    return "".join(delimiter.join(words) + "\n" for words in rows)


def test_standard_input_gives_a_line_for_each_line():
    assert run(stdin="\r\n".join(TEXTS * 1000)) == expected(TEXTS) * 1000


def test_text_standard_and_delimiter():
    assert run("--text", TEXTS[0], "--standard", "pku", "--delimiter", "/") == expected(TEXTS[:1], "/", "pku")


def test_files_in_another_encoding(tmp_path):
    path = tmp_path / "texts.txt"
    path.write_bytes("\n".join(TEXTS).encode("gb18030"))
    assert run(path, path, "--encoding", "gb18030") == expected(TEXTS * 2)


def test_english_with_a_dictionary(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("New York\n")
    assert (
        run("--text", "It's New York.", "-m", "en", "--dictionary", path, "-d", "|") == "It|'s|New York|.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "absent.txt: there is no such file"),
        (["absent.txt", "--text", "好"], "both files and --text"),
        (["--standard", "msr"], "no standard 'msr'"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(SpanwiseError, match=message):
        run(*arguments)
