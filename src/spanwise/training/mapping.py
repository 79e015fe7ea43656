"""Which of the user's labels stand for a base model's own: `person` for PER, or `band` and `firm` for ORG."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spanwise.doc import Doc, Span
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.text.controls import harmless
from spanwise.training.splits import sample

CHARACTERS = 200_000  # of the data are compared
SURE = 0.7  # the base model's spans with a lower score are too often wrong to count
FEWEST = 5  # spans: fewer say nothing
COVERED = 0.8  # a label is replaced if the user marks this share of its spans
COVERED_BY_NAMESAKE = 0.5  # or this share, under another name for the same thing
MAIN = 0.8  # a label that has this share of what is marked is the only heir
NAMESAKES = {
    "PER": "per person persons people name 人名 人物 姓名",
    "ORG": "org organization organisation 机构 机构名 组织 组织机构",
    "LOC": "loc location place gpe 地名 地点",
    "PRODUCT": "product prod 产品 产品名",
}

Heirs = dict[str, list[str]]  # a base model's label -> the user's labels in its place, the commonest first


def find_heirs(base: ModelFile, docs: Sequence[Doc]) -> Heirs:
    """Find the base model's labels that the data never uses, but whose spans it marks under other names."""
    layer, known = base.manifest.recipe.layer, base.manifest.labels
    used = {span.label for doc in docs for span in getattr(doc, layer)}
    if used <= set(known) or used >= set(known):
        return {}
    docs = sample(docs, CHARACTERS, seed=0)
    marks = Counter(span.label for doc in docs for span in getattr(doc, layer))
    # For each label of the base model: how the user marks its spans. None counts those left unmarked.
    fates: dict[str, Counter[str | None]] = defaultdict(Counter)
    for doc, found in zip(docs, Tagger.from_file(base).tag([doc.text for doc in docs]), strict=True):
        owners = _owners(doc, layer)
        for span in found:
            if span.label in known and span.label not in used and (span.score or 0) >= SURE:
                fates[span.label][_marked_as(span, owners)] += 1
    heirs: Heirs = {}
    for old, fate in sorted(fates.items()):
        # A label is a kind of the old one if the base model calls it that, often and more than anything else.
        kinds = [
            label
            for label, count in fate.most_common()
            if label
            and label not in known
            and count >= marks[label] / 5
            and old == max(sorted(fates), key=lambda other: fates[other][label])
        ]
        if kinds and fate.total() >= FEWEST:
            has_namesake = any(kind.lower() in NAMESAKES.get(old, "").split() for kind in kinds)
            covered = fate.total() - fate[None]
            if covered >= (COVERED_BY_NAMESAKE if has_namesake else COVERED) * fate.total():
                heirs[old] = kinds[:1] if fate[kinds[0]] >= MAIN * covered else kinds
    return heirs


def _owners(doc: Doc, layer: str) -> list[Span | None]:
    """Give the marked span that covers each character: the longest, where they nest."""
    owners: list[Span | None] = [None] * len(doc.text)
    for span in sorted(getattr(doc, layer), key=lambda span: len(span.text)):
        owners[span.start : span.end] = [span] * len(span.text)
    return owners


def _marked_as(found: Span, owners: list[Span | None]) -> str | None:
    """Give the label of the marked span that covers most of this one, if any does."""
    labels = Counter(owner.label if owner else None for owner in owners[found.start : found.end])
    return labels.most_common(1)[0][0]


def renamed(base: ModelFile, heirs: Heirs) -> ModelFile:
    """Name each replaced label as its first heir, which thus starts from its weights."""
    labels = [heirs.get(label, [label])[0] for label in base.manifest.labels]
    optional = [label for label in base.manifest.optional_labels if label not in heirs]
    manifest = base.manifest.model_copy(update={"labels": labels, "optional_labels": optional})
    return replace(base, manifest=manifest)


def describe(heirs: Heirs) -> Iterator[str]:
    for old, labels in heirs.items():
        names = harmless(", ".join(labels))
        yield f"The data marks the base model's {old} as {names}, so the new model says {names} in its place."
    if heirs:
        yield "To keep the old labels beside yours, give --no-map-labels."
