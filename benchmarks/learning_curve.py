"""F1 on CrossNER from 50, 200 and 1,000 labelled sentences, beside spaCy trained on the same ones."""

import random
import time
from pathlib import Path

import spanwise
from benchmarks.common import parser, percent, print_table, recorded
from spanwise import Doc
from spanwise.evaluation.scoring import score_spans

DOMAINS = ("ai", "literature", "music", "science")
SPACY_EPOCHS = {50: 60, 200: 30, 1000: 10}  # for each number of sentences
SPACY_BATCH = 8


def pooled(data: Path, part: str) -> list[Doc]:
    docs = [doc for domain in DOMAINS for doc in spanwise.read(data / "crossner" / domain / f"{part}.conll")]
    return random.Random(0).sample(docs, len(docs))


def labelled(data: Path) -> list[Doc]:
    """List the 500 training sentences, and then those of dev. Each size takes the first so many."""
    return pooled(data, "train") + pooled(data, "dev")


def result(test: list[Doc], found: list[Doc], seconds: float) -> dict:
    pairs = ((gold.entities, doc.entities) for gold, doc in zip(test, found, strict=True))
    return {"f1": score_spans(pairs)["f1"], "seconds": seconds}


def ours(docs: list[Doc], test: list[Doc], base: str | None) -> dict:
    began = time.process_time()
    nlp = spanwise.train(docs, base=base)
    seconds = time.process_time() - began
    return result(test, list(nlp.pipe([doc.text for doc in test], only=["entities"])), seconds)


def theirs(docs: list[Doc], test: list[Doc]) -> dict:
    """Train spaCy's default `ner` component from nothing, on every sentence, and keep its last weights."""
    import spacy
    from spacy.training import Example

    began = time.process_time()
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("ner")
    examples = [
        Example.from_dict(
            nlp.make_doc(doc.text), {"entities": [(e.start, e.end, e.label) for e in doc.entities]}
        )
        for doc in docs
    ]
    optimiser = nlp.initialize(lambda: examples)
    for _ in range(SPACY_EPOCHS[len(docs)]):
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, SPACY_BATCH):
            nlp.update(batch, drop=0.1, sgd=optimiser)
    seconds = time.process_time() - began
    found = [
        Doc(doc.text, entities=[(e.start_char, e.end_char, e.label_) for e in doc.ents])
        for doc in nlp.pipe(doc.text for doc in test)
    ]
    return result(test, found, seconds)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=["spacy", "nothing", "en"], help="run one column")
    options = arguments.parse_args()
    docs, test = labelled(options.data), pooled(options.data, "test")
    columns = {
        "spacy": ("spaCy", theirs),
        "nothing": ("Spanwise, from nothing", lambda some, test: ours(some, test, None)),
        "en": ("Spanwise, `--from en`", lambda some, test: ours(some, test, "en")),
    }
    columns = {name: column for name, column in columns.items() if options.only in (None, name)}
    rows = []
    for size in SPACY_EPOCHS:
        runs = [
            recorded(options.runs / f"curve-{name}-{size}.json", measure, docs[:size], test)
            for name, (_, measure) in columns.items()
        ]
        rows.append([f"{size:,}", *(f"{percent(run['f1'])} ({run['seconds']:.0f} s)" for run in runs)])
    print_table(["Sentences", *(title for title, _ in columns.values())], rows)
