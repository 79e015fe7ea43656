"""Imported Hugging Face models beside their originals: F1 on a sample, or with --speed, their speed."""

import random
import time

import torch
from transformers import (
    AutoModelForQuestionAnswering,
    AutoModelForTokenClassification,
    AutoTokenizer,
    pipeline,
)

import spanwise
from benchmarks.common import parser, percent, print_table
from spanwise.evaluation.answers import score_answers

TAGGER, READER = "dslim/bert-base-NER", "distilbert/distilbert-base-cased-distilled-squad"


def imported(name, runs):
    path = runs / "imported" / f"{name.partition('/')[2]}.spanwise"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        spanwise.import_model(name, output=path)
    return spanwise.load(path)


def sample(path, size):
    docs = list(spanwise.read(path))
    return random.Random(0).sample(docs, min(size, len(docs)))


@torch.no_grad()
def original_entities(docs):
    """Tag as the model was trained to: given the corpus's words, by the first piece of each."""
    tokenizer, model = (
        AutoTokenizer.from_pretrained(TAGGER),
        AutoModelForTokenClassification.from_pretrained(TAGGER),
    )
    found = {}
    order = sorted(range(len(docs)), key=lambda number: len(docs[number].text))
    for batch in (order[first : first + 16] for first in range(0, len(order), 16)):
        rows = [docs[number].text.split(" ") for number in batch]
        encoded = tokenizer(rows, is_split_into_words=True, padding=True, return_tensors="pt")
        best = model(**encoded).logits.argmax(dim=2).tolist()
        for row, (number, words) in enumerate(zip(batch, rows, strict=True)):
            spans, start = [], 0
            for place, word in enumerate(words):
                tag = model.config.id2label[best[row][encoded.word_to_tokens(row, place).start]]
                if tag[0] == "I" and spans and spans[-1][1:] == (start - 1, tag[2:]):
                    spans[-1] = (spans[-1][0], start + len(word), tag[2:])
                elif tag != "O":
                    spans.append((start, start + len(word), tag[2:]))
                start += len(word) + 1
            found[number] = spans
    return [found[number] for number in range(len(docs))]


def original_reader():
    """Answer as the model's authors scored it: windows of 384 pieces, and the best span of up to 30."""
    tokenizer, model = (
        AutoTokenizer.from_pretrained(READER),
        AutoModelForQuestionAnswering.from_pretrained(READER),
    )
    cutting = {
        "truncation": "only_second",
        "max_length": 384,
        "stride": 128,
        "return_overflowing_tokens": True,
    }

    @torch.no_grad()
    def answer(doc):
        candidates = []
        for window in tokenizer(doc.meta["question"], doc.text, **cutting).encodings:
            found = model(torch.tensor([window.ids]))
            inside = torch.tensor([each == 1 for each in window.sequence_ids])
            allowed = (inside[:, None] & inside).triu().tril(29)
            scores = (found.start_logits.T + found.end_logits).masked_fill(~allowed, -torch.inf)
            first, last = divmod(int(scores.argmax()), len(scores))
            candidates.append(
                (float(scores.max()), doc.text[window.offsets[first][0] : window.offsets[last][1]])
            )
        return max(candidates)[1]

    return answer


def imported_reader(runs):
    nlp = imported(READER, runs)
    return lambda doc: nlp.answer(doc.meta["question"], doc.text, top=1)[0].text


def triples(docs):
    return [[(span.start, span.end, span.label) for span in doc.entities] for doc in docs]


def entity_f1(docs, found):
    gold, ours = (
        {(n, span) for n, spans in enumerate(each) for span in spans} for each in (triples(docs), found)
    )
    return percent(2 * len(gold & ours) / (len(gold) + len(ours)))


def entities(options):
    docs = sample(options.data / "conll2003/test.conll", options.sentences)
    ours = triples(imported(TAGGER, options.runs).pipe(doc.text for doc in docs))
    theirs = original_entities(docs)
    alike = sum(sorted(one) == other for one, other in zip(ours, theirs, strict=True))
    return [TAGGER, f"{len(docs)} sentences", entity_f1(docs, ours), entity_f1(docs, theirs), alike]


def answers(options):
    docs = sample(options.data / "squad/dev.json", options.questions)
    golds = [[span.text for span in doc.entities] for doc in docs]
    both = [list(map(answer, docs)) for answer in (imported_reader(options.runs), original_reader())]
    scores = [percent(score_answers(zip(golds, each, strict=True), lang="en")["f1"]) for each in both]
    return [READER, f"{len(docs)} questions", *scores, sum(map(str.__eq__, *both))]


def race(name, ours, theirs, items):
    """Time each side on all the items, twice in turn, and compare the best times."""
    best = [float("inf")] * 2
    for side, work in [*enumerate((ours, theirs))] * 2:
        began = time.process_time()
        for item in items:
            work(item)
        best[side] = min(best[side], time.process_time() - began)
    return [name, *(f"{len(items) / seconds:.1f}" for seconds in best), f"{best[1] / best[0]:.1f}"]


def speed(options):
    texts = [doc.text for doc in sample(options.data / "conll2003/test.conll", 40)]
    peer = pipeline("token-classification", TAGGER, aggregation_strategy="simple", device="cpu")
    yield race(TAGGER, imported(TAGGER, options.runs), peer, texts)
    docs = sample(options.data / "squad/dev.json", 20)
    yield race(READER, imported_reader(options.runs), original_reader(), docs)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--sentences", type=int, default=500, help="of CoNLL-2003's test set; 0 skips it")
    arguments.add_argument("--questions", type=int, default=250, help="of SQuAD's dev set; 0 skips it")
    arguments.add_argument("--speed", action="store_true", help="time both models on one thread instead")
    options = arguments.parse_args()
    torch.set_num_threads(1)
    if options.speed:
        print_table(["Model", "Imported, texts/s", "Original, texts/s", "Ratio"], list(speed(options)))
    else:
        sizes = {entities: options.sentences, answers: options.questions}
        rows = [measure(options) for measure, size in sizes.items() if size]
        print_table(["Model", "Sample", "Imported F1", "Original F1", "Same result"], rows)


if __name__ == "__main__":
    main()
