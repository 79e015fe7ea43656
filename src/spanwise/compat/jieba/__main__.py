"""`python -m spanwise.compat.jieba`: jieba's command line, with its flags."""

import sys
from argparse import ArgumentParser  # Typer has no flag whose value is optional, as that of -d is
from importlib.metadata import version

from spanwise.compat import jieba
from spanwise.errors import SpanwiseError
from spanwise.text.files import read_lines


def _parser() -> ArgumentParser:
    parser = ArgumentParser("python -m spanwise.compat.jieba", description="Print the words of each line.")
    add = parser.add_argument
    add("filename", nargs="?", default="-", help="a UTF-8 file; by default, standard input")
    add(
        "-d",
        "--delimiter",
        nargs="?",
        const=" ",
        default=" / ",
        help="what stands between words, in place of ' / '; with no value, a space",
    )
    add("-p", "--pos", nargs="?", const="_", help="add each word's tag, after this or after _")
    add("-D", "--dict", help="a main dictionary")
    add("-u", "--user-dict", help="a user dictionary")
    add("-a", "--cut-all", action="store_true", help="give every known word, though they overlap")
    add("-n", "--no-hmm", action="store_true", help="changes nothing")
    add("-q", "--quiet", action="store_true", help="changes nothing")
    add("-V", "--version", action="version", version=f"Spanwise {version('spanwise')}")
    return parser


def main() -> None:
    options = _parser().parse_args()
    try:
        jieba.initialize(options.dict)
        if options.user_dict:
            jieba.load_userdict(options.user_dict)
        for _, line in read_lines(options.filename, encoding=None):
            if options.pos:
                words = [options.pos.join(each) for each in jieba.posseg.cut(line)]
            else:
                words = jieba.lcut(line, options.cut_all)
            print(options.delimiter.join(words))
    except BrokenPipeError:
        sys.stderr.close()  # or Python complains when it flushes standard output at exit
    except (SpanwiseError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
