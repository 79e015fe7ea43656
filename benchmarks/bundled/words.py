"""The Chinese segmenter.

It learns from gold text, and from raw text that two teachers label together: a BiLSTM trained on the gold
text, and the segmenter that is bundled now, which passes on what it learned from a BERT teacher.
"""

from dataclasses import dataclass
from pathlib import Path

import spanwise
from benchmarks.bundled import raw, word_corpora
from benchmarks.bundled.cards import RAW_CHINESE, WORD_LISTS
from benchmarks.bundled.word_teachers import agreed, as_examples, gap_logits
from benchmarks.common import finished, is_trained, recorded
from benchmarks.everyday import everyday
from benchmarks.wordlists import word_classes
from spanwise import Doc
from spanwise.runtime.bundled import bundled_path
from spanwise.training.examples import lessons_of, size_of
from spanwise.training.settings import resolve

# Characters of each kind of raw text.
TEXT = {
    "reviews": 1_100_000,
    "chat": 300_000,
    "news_titles": 330_000,
    "wiki": 450_000,
    "news_xwlb": 1_200_000,
    "read_aloud": 400_000,
    "laws": 100_000,
}
TEACHER = {
    "encoder": {"type": "lstm", "size": 64, "dropout": 0.1},
    "embeddings": {"units": {"size": 64, "offsets": [0]}, "bigrams.offsets": [-1, 0], "dropout": 0.2},
    "training": {"epochs": 5, "checks": 1, "rate": 5e-3},
}
STUDENT = {
    "embeddings": {"bigrams": {"min_count": 4, "dropout": 0.35}, "dropout": 0.05},
    "training": {"epochs": 7, "checks": 1, "batch_units": 8000},
}
NEW_SHARE = 0.6  # of the two teachers' logits


@dataclass(frozen=True)
class WordPlan:
    data: Path
    runs: Path
    sources = ("pd199801", "gsd", "today", "everyday", *RAW_CHINESE, "open-zh", *WORD_LISTS)

    def student(self, output: Path) -> None:
        from spanwise.training.job import Job

        classes = word_classes(self.data)
        new = word_corpora.new_words(classes)
        # A listed word that is common keeps its class, which says more.
        added = {word: kind for word, kind in new.items() if not {"2", "3"} & set(classes.get(word, ""))}
        lexicon = self.runs / "word-classes.txt"
        classes |= {word: "today" if kind == "word" else "today-name" for word, kind in added.items()}
        lexicon.write_text("".join(f"{word} {kind}\n" for word, kind in classes.items()), "utf-8")
        listed = {"embeddings.lexicon.path": lexicon}
        recent, other, dev = word_corpora.gold(self.data, new)

        teacher = self.runs / "zh-words-teacher.spanwise"
        if not is_trained(teacher):
            spanwise.train(
                other + recent * 3, dev=dev, settings=TEACHER | listed, output=teacher, resume=True
            )
            finished(teacher)
        chosen = recorded(self.runs / "zh-words-text.json", raw.chosen, self.data, "zh", TEXT)
        docs = [*everyday("zh", "train"), *map(Doc, chosen)]
        texts = [doc.text for doc in docs]
        logits = (gap_logits(path, texts) for path in (teacher, bundled_path("zh", "words")))
        taught = as_examples(texts, agreed(docs, *logits, added, NEW_SHARE))

        gold = other + recent * 5
        recipe = resolve("fast", STUDENT | listed, gold)
        lessons = lessons_of(gold, recipe)
        about = {
            "name": "a BiLSTM with the previous segmenter",
            "texts": len(taught),
            "characters": size_of(taught),
        }
        lessons = lessons._replace(
            examples=[*lessons.examples, *taught], about=lessons.about | {"teacher": about}
        )
        Job(lessons, dev, recipe, None).run(name="fast", deadline=None, output=output, resume=True)
        finished(output)
