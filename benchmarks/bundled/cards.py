"""A bundled model's card: what it learned from, and the command that rebuilds it."""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spanwise.runtime.bundled import FOLDER
from spanwise.runtime.modelfile import ModelFile

# Title, who made it, and its terms.
SOURCES = {
    "pd199801": ("People's Daily, January 1998", "Peking University", "none stated"),
    "msra": (
        "MSRA named entities, training set",
        "Microsoft Research Asia",
        "none stated; a research corpus",
    ),
    "gsd": ("UNER Chinese GSD, training set", "Universal Dependencies, Universal NER", "CC BY-SA 4.0"),
    "weibo": ("Weibo NER, training set", "Peng and Dredze; revised by He and Sun", "labels CC BY-SA 3.0"),
    "bert-zh": ("bert-base-chinese, the teacher's encoder", "Google", "Apache-2.0"),
    "news-zh": ("Television news and news titles, model-labelled", "CCTV; THUCNews", "none stated"),
    "reviews-zh": ("Reviews, model-labelled", "ChineseNlpCorpus", "none stated"),
    "chat-zh": ("Chat and travel notes, model-labelled", "KdConv; CrossWOZ", "Apache-2.0"),
    "wiki-zh": (
        "Chinese Wikipedia, with the paragraphs of DRCD and CMRC 2018, model-labelled",
        "Wikipedia; Delta Research Center; Cui et al.",
        "CC BY-SA",
    ),
    "jieba": ("jieba's dictionary", "the jieba authors", "MIT"),
    "thuocl": ("THUOCL", "Tsinghua University", "MIT"),
    "cedict": ("CC-CEDICT", "MDBG and its contributors", "CC BY-SA 4.0"),
    "ewt": ("UNER English EWT, training set", "Universal NER", "CC BY-SA 4.0"),
    "wnut": ("WNUT 2017, training set", "Derczynski et al. 2017", "CC BY 4.0"),
    "btc": ("Broad Twitter Corpus, training set", "Derczynski et al. 2016", "CC BY 4.0"),
    "wikigold": ("WikiGold", "Balasuriya et al. 2009", "CC BY 4.0"),
    "everyday": ("Everyday text and lists of names, model-written and model-labelled", "Spanwise", "MIT"),
    "today": ("Today's Chinese words and sentences, model-written and model-labelled", "Spanwise", "MIT"),
    "ud-ewt": (
        "UD English EWT, training set",
        "Stanford, Universal Dependencies",
        "annotations CC BY-SA 4.0",
    ),
    "ud-gum": (
        "UD English GUM, training set, without its non-commercial genres",
        "Zeldes and Georgetown students",
        "annotations CC BY 4.0",
    ),
    "resume": ("Resume NER, training set", "Zhang and Yang 2018", "none stated"),
    "cluener": ("CLUENER, training set", "CLUE (Xu et al. 2020)", "none stated"),
    "open-zh": (
        "Local laws and Common Voice sentences, model-labelled",
        "State bodies; Mozilla",
        "outside copyright; CC0",
    ),
    "sec-fin": ("SEC loan agreements, FIN5", "Salinas Alvarado et al. 2015", "CC BY 3.0"),
    "multiconer": ("MultiCoNER 2023, English training set", "Fetahu et al., Amazon", "CC BY 4.0"),
    "few-nerd": ("Few-NERD, the test part of INTER", "Ding et al. 2021", "CC BY-SA 4.0"),
    "open-en": (
        "UN speeches and Common Voice sentences, model-labelled",
        "Baturo, Dasandi and Jankin; Mozilla",
        "CC0",
    ),
    "tab": ("The text of TAB's training cases, model-labelled", "Pilán et al. 2022", "MIT"),
    "gum": (
        "The text of GUM's training set, model-labelled",
        "Zeldes and Georgetown students",
        "CC BY, CC BY-SA or public domain",
    ),
    "roberta": ("roberta-base, the teacher's encoder", "Meta", "MIT"),
    "reuters": ("Reuters news, 2006 to 2013, model-labelled", "Reuters", "publisher's text"),
    "squad": (
        "SQuAD's training paragraphs, model-labelled",
        "Wikipedia; Rajpurkar et al. 2016",
        "CC BY-SA 4.0",
    ),
    "google-text": (
        "The sentences of Google's compression training set, model-labelled",
        "Filippova and Altun 2013",
        'provided "as is"',
    ),
    "google-pairs": (
        "Google sentence compression, 7,999 training pairs",
        "Filippova and Altun 2013",
        'provided "as is"',
    ),
    "csl": ("CSL, abstracts with their titles", "Li et al. 2022", "Apache-2.0"),
    "summary-pairs": (
        "Chinese sentences with summaries, model-written and model-labelled",
        "Spanwise",
        "MIT",
    ),
    "minilm": ("all-MiniLM-L12-v2, the teacher's encoder", "Sentence Transformers", "Apache-2.0"),
    "glove": ("GloVe 6B, 100 dimensions", "Pennington et al. 2014", "PDDL"),
}
WORD_LISTS = ("jieba", "thuocl", "cedict")
RAW_CHINESE = ("bert-zh", "news-zh", "reviews-zh", "chat-zh", "wiki-zh")


def add_card(path: Path, rebuild: str, sources: Iterable[str], **more) -> None:
    model = ModelFile.load(path)
    listed = [dict(zip(("title", "credit", "terms"), SOURCES[name], strict=True)) for name in sources]
    card = {"rebuild": rebuild, "sources": listed} | more
    replace(model, manifest=model.manifest.model_copy(update={"card": card})).save(path)


def install(path: Path) -> None:
    shutil.copyfile(path, FOLDER / path.name)
