"""PCNN's claims: wider windows, four tags and no pooling are each better, and pooling is slower to train."""

import random
from pathlib import Path

import spanwise
from benchmarks.common import finished, parser, percent, print_table, recorded
from benchmarks.words import read_words, score
from spanwise.nn.encoders.pcnn import PcnnEncoder
from spanwise.training.settings import resolve
from spanwise.training.vectors import train_vectors

SIZE = 120
CORPORA = {"pku": ("pku/train.txt", "pku/test.txt"), "msr": ("msr/train.last10pct.txt", "msr/test.txt")}
RAW = ("raw-zh/news_xwlb.txt.xz", "raw-zh/wiki.txt.xz", "pku/train.txt")
SETTINGS = {
    "window 7": {},
    "window 5": {"encoder.window": 5},
    "window 3": {"encoder.window": 3},
    "two tags": {"head.scheme": "bi"},
    "max pooling": {"encoder.pooling": "max"},
    "average pooling": {"encoder.pooling": "average"},
    "k-max pooling": {"encoder.pooling": "kmax"},
}


def encoder_of(settings: dict):
    return resolve("pcnn", settings | {"task": "words", "lang": "zh"}, []).encoder


def parameters(settings: dict) -> int:
    return sum(weight.numel() for weight in PcnnEncoder(encoder_of(settings), SIZE).parameters())


def widened(settings: dict) -> dict:
    """The settings, with the second convolution's channels that come nearest the recipe's parameter count."""
    first, target = encoder_of({}).channels[0], parameters({})
    choices = (settings | {"encoder.channels": [first, second]} for second in range(32, 512, 2))
    return min(choices, key=lambda choice: abs(parameters(choice) - target))


def tags_of(words: list[str]) -> str:
    return "".join("S" if len(word) == 1 else "B" + "M" * (len(word) - 2) + "E" for word in words)


def tag_scores(gold: list[list[str]], found: list[list[str]]) -> dict:
    """Accuracy and macro-averaged F1 of BMES tags. Two-tag models are scored on the same four tags."""
    pairs = list(zip("".join(map(tags_of, gold)), "".join(map(tags_of, found)), strict=True))
    f1 = [2 * pairs.count((tag, tag)) / sum(pair.count(tag) for pair in pairs) for tag in "BMES"]
    return {"tag_accuracy": sum(a == b for a, b in pairs) / len(pairs), "tag_f1": sum(f1) / 4}


def measure(data: Path, corpus: str, settings: dict, output: Path) -> dict:
    docs, test = (read_words(data / name) for name in CORPORA[corpus])
    random.Random(0).shuffle(docs)
    held, docs = docs[: len(docs) // 10], docs[len(docs) // 10 :]
    # One check, at the end: the held-out tenth picks no checkpoint, and only checks the export.
    settings = settings | {"training.checks": 1, "training.join": 0}
    nlp = spanwise.train(docs, dev=held[:200], recipe="pcnn", settings=settings, output=output, resume=True)
    gold = [[word.text for word in doc.words] for doc in held]
    return tag_scores(gold, nlp.cut_many(doc.text for doc in held)) | {
        "word_f1": score(test, nlp.cut_many(doc.text for doc in test))["f1"],
        "seconds": finished(output)["run"]["seconds"],
    }


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--epochs", type=int, default=1, help="for each setting of the comparison")
    arguments.add_argument("--final-epochs", type=int, default=8, help="for the best setting")
    options = arguments.parse_args()
    folder = options.runs / "pcnn"
    folder.mkdir(parents=True, exist_ok=True)
    vectors, rows = folder / "characters.txt", []
    if not vectors.exists():
        train_vectors([options.data / name for name in RAW], vectors, size=SIZE, epochs=1)

    def run(corpus: str, name: str, epochs: int) -> float:
        settings, stem = widened(SETTINGS[name]), f"{corpus}-{name.replace(' ', '-')}-{epochs}"
        full = settings | {"embeddings.vectors": vectors, "training.epochs": epochs}
        result = recorded(
            folder / f"{stem}.json", measure, options.data, corpus, full, folder / f"{stem}.spanwise"
        )
        shown = [percent(result[key]) for key in ("tag_accuracy", "tag_f1", "word_f1")]
        rows.append([corpus.upper(), name, f"{parameters(settings):,}", epochs, result["seconds"], *shown])
        return result["tag_f1"]

    best = max(SETTINGS, key=lambda name: run("pku", name, options.epochs))  # by the held-out tenth
    for corpus in CORPORA:
        run(corpus, best, options.final_epochs)
    header = [
        "Corpus",
        "Setting",
        "Encoder weights",
        "Epochs",
        "Seconds",
        "Tag accuracy",
        "Tag F1",
        "Test word F1",
    ]
    print_table(header, rows)
