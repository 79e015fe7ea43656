"""Rebuild the bundled compressor: train a teacher, distil it, and add the card.

The model goes to the runs folder; --install puts it in the package.
"""

import json
import random
import re
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import spanwise
from benchmarks import bundled
from benchmarks.accuracy import GLOVE
from benchmarks.common import finished, parser
from benchmarks.summaries_data import HELD_OUT, articles, documents, lines_of
from spanwise import Doc
from spanwise.runtime.bundled import FOLDER
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.sentences import split_sentences

# Title, who made it, and its terms.
SOURCES = (
    ("Google sentence compression, 7,999 training pairs", "Filippova and Altun 2013", 'provided "as is"'),
    ("Reuters news, 2006 to 2013, model-labelled", "Reuters", "publisher's text"),
    ("SQuAD's training paragraphs, model-labelled", "Wikipedia; Rajpurkar et al. 2016", "CC BY-SA 4.0"),
    ("all-MiniLM-L12-v2, the teacher's encoder", "Sentence Transformers", "Apache-2.0"),
    bundled.SOURCES["glove"],
)
TEACHER = {
    "embeddings.transformer.name": "sentence-transformers/all-MiniLM-L12-v2",
    "head.type": "softmax",
    "training.transformer_rate": 2e-4,
    "training.batch_units": 700,
    "training.epochs": 2,
    "training.checks": 2,
}
STUDENT = {
    "embeddings.units.min_count": 3,
    "embeddings.units.dropout": 0.05,
    "embeddings.affixes.size": 24,
    "embeddings.affixes.min_count": 10,
    "embeddings.shapes.size": 8,
    "embeddings.dropout": 0.15,
    "encoder.dropout": 0.1,
    "training.rate": 5e-3,
    "training.embedding_rate": 2e-3,
    "training.epochs": 6,
    "training.checks": 3,
}
FIRST, LATER, WIKIPEDIA = 10_000, 4000, 5000  # raw sentences
VECTORS = 28_000  # the most frequent words, to stay under 5 MB
LOWER_CASE = 7  # one sentence in so many, as text often comes without its capitals


def teacher(data: Path, output: Path) -> Path:
    if not output.exists() or spanwise.info(output)["run"]["ending"] == "interrupted":
        train, dev = (documents(data / f"google-sc/{part}.src") for part in ("train", "dev"))
        spanwise.train(train, dev=dev, recipe="bert-crf", settings=TEACHER, output=output, resume=True)
        finished(output)
    return output


def raw_sentences(data: Path) -> list[str]:
    chance = random.Random(0)
    # Without their ticker symbols, which other text does not have.
    stories = [
        [re.sub(r" \( ?\w+\.[A-Z]+ ?\)| [A-Z]+\.[A-Z]{1,2}\b(?!\.)", "", sentence) for sentence in story]
        for _, story in islice(articles(data), HELD_OUT, None)
    ]
    squad = json.loads("".join(lines_of(data / "squad/train.json.xz")))
    paragraphs = [each["context"] for article in squad["data"] for each in article["paragraphs"]]
    pools = {
        FIRST: [sentence for story in stories for sentence in story[:1]],
        LATER: [sentence for story in stories for sentence in story[1:]],
        WIKIPEDIA: [text[start:end] for text in paragraphs[::4] for start, end in split_sentences(text)],
    }
    sentences = [
        sentence
        for count, pool in pools.items()
        for sentence in chance.sample([each for each in pool if 30 <= len(each) <= 280], count)
    ]
    sentences[::LOWER_CASE] = [sentence.lower() for sentence in sentences[::LOWER_CASE]]
    return sentences


def lowered(doc: Doc) -> Doc:
    spans = [(span.start, span.end, span.label) for span in doc.entities]
    return Doc(doc.text.lower(), entities=spans) if doc.text.isascii() else doc


def student(data: Path, folder: Path, share: float = 1.0) -> Path:
    output, vectors = folder / "en-compress.spanwise", folder / "glove.100d.txt"
    vectors.write_text("\n".join(lines_of(data / GLOVE)[:VECTORS]), "utf-8")
    gold, dev = (documents(data / f"google-sc/{part}.src") for part in ("train", "dev"))
    gold[::LOWER_CASE] = map(lowered, gold[::LOWER_CASE])
    step = round(1 / share)
    spanwise.distill(
        teacher(data, folder / "teacher.spanwise"),
        raw_sentences(data)[::step],
        gold=gold[::step],
        dev=dev[::step],
        recipe="compress",
        settings=STUDENT | {"embeddings.vectors": vectors},
        grow_to=0,
        output=output,
        resume=True,
    )
    finished(output)
    model = ModelFile.load(output)
    card = {
        "rebuild": "python -m benchmarks.summaries_model --install",
        "sources": [dict(zip(("title", "credit", "terms"), source, strict=True)) for source in SOURCES],
    }
    replace(model, manifest=model.manifest.model_copy(update={"card": card})).save(output)
    return output


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--install", action="store_true")
    arguments.add_argument("--share", type=float, default=1.0, help="of the student's data, for a trial")
    options = arguments.parse_args()
    (options.runs / "summaries").mkdir(parents=True, exist_ok=True)
    path = student(options.data, options.runs / "summaries", options.share)
    if options.install:
        shutil.copyfile(path, FOLDER / path.name)
