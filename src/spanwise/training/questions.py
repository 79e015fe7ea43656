"""Questions with answers as a corpus, in which each window, after its question, is a document."""

import random
from collections.abc import Sequence
from itertools import chain

import numpy as np

from spanwise.answers import question_limit, question_of, question_windows
from spanwise.doc import ANSWER, Doc
from spanwise.errors import SpanwiseError
from spanwise.runtime.recipe import Recipe
from spanwise.text.tokens import Units, tokenise
from spanwise.training.corpus import Corpus, Losses, settle
from spanwise.training.examples import trimmed
from spanwise.training.settings import amend


def prepare_questions(docs: Sequence[Doc], recipe: Recipe) -> tuple[Corpus, Recipe]:
    """A question learns its first answer. In a window without it, the gold span is the separator."""
    split, losses, examples = Units if recipe.by_character else tokenise, Losses(), []
    for doc in docs:
        question, context = split(question_of(doc).strip()), split(doc.text)
        places = [place for span in doc.entities or () if (place := context.locate(*trimmed(span)))]
        if len(question.items) > question_limit(recipe):
            losses.add(
                f"have questions of over {question_limit(recipe)} units (raise text.window)", question_of(doc)
            )
        elif doc.entities and not places:
            losses.add("begin or end inside a token", doc.entities[0].text)
        else:
            examples.append((question, context, places[0] if places else None))
    widths = np.array([place[1] - place[0] for _, _, place in examples if place])
    if not len(widths):
        losses.report(0)
        raise SpanwiseError("The data has no answers to learn from. Give questions with their answers.")
    recipe = settle(recipe, widths, nests=False)
    abstain = len(widths) < len(examples) if recipe.head.abstain is None else recipe.head.abstain
    recipe = amend(recipe, {"head.abstain": abstain, "training.join": 0})

    pieces, spans, bounds, widest = [], [], [0], recipe.head.max_width or 0
    chance = random.Random(recipe.training.seed)
    for question, context, place in examples:
        if place and place[1] - place[0] > widest:
            losses.add(f"are longer than {widest} units (raise head.max_width)", " ".join(question.items))
            continue
        for window, piece in question_windows(question, context, recipe):
            separator = bounds[-1] + len(question.items)
            shift = separator + 1 - window.start
            is_here = place and window.start <= place[0] and place[1] <= window.stop
            if place and not is_here and chance.random() < recipe.training.skip_empty:
                continue
            spans.append(
                (shift + place[0], shift + place[1], 0)
                if place and is_here
                else (separator, separator + 1, 0)
            )
            pieces.append(piece)
            bounds.append(bounds[-1] + len(piece))
    losses.report(len(docs) - losses.counts.total())
    items = "".join(map(str, pieces)) if recipe.by_character else [*chain.from_iterable(pieces)]
    gold = np.array(spans), np.ones(len(spans), np.float32)
    return Corpus(items, np.array(bounds), *gold, [ANSWER], dict(losses.counts)), recipe
