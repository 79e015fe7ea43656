"""Rebuild a bundled model, with its card. It goes to the runs folder; --install puts it in the package."""

from functools import partial

from benchmarks import entities as entity_scores
from benchmarks import tags as tag_scores
from benchmarks import words as word_scores
from benchmarks.bundled import tags, words
from benchmarks.bundled.cards import add_card, install
from benchmarks.bundled.entities import EntityPlan
from benchmarks.common import parser

MODELS = {
    "zh-words": words.WordPlan,
    "zh-entities": partial(EntityPlan, "zh"),
    "en-entities": partial(EntityPlan, "en"),
    "zh-pos": tags.chinese,
    "en-pos": tags.english,
}
SCORES = {"words": word_scores, "entities": entity_scores, "pos": tag_scores}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("model", choices=MODELS)
    arguments.add_argument("--install", action="store_true")
    options = arguments.parse_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    output = options.runs / f"{options.model}.spanwise"
    plan = MODELS[options.model](options.data, options.runs)
    plan.student(output)
    lang, task = options.model.split("-")
    scores = SCORES[task].card_scores(output, lang, options.data)
    add_card(output, f"python -m benchmarks.bundled {options.model} --install", plan.sources, scores=scores)
    if options.install:
        install(output)
