"""What each part of `bilstm-crf` is worth on CoNLL-2003."""

from benchmarks.accuracy import CONLL, GLOVE, Run, report
from benchmarks.common import parser

NO_CHARACTERS = {"embeddings.spelling.size": 0}
NO_DROPOUT = {"embeddings.dropout": 0}
# Whether the run has pretrained vectors, and how it differs from the recipe.
ROWS = {
    "words": (False, NO_CHARACTERS | NO_DROPOUT),
    "characters": (False, NO_DROPOUT),
    "vectors": (True, NO_CHARACTERS | NO_DROPOUT),
    "vectors-characters": (True, NO_DROPOUT),
    "vectors-dropout": (True, NO_CHARACTERS),
    "full": (True, {}),
    "bio": (True, {"head.scheme": "bio"}),
    "no-clipping": (True, {"training.clip": 0}),
    "lower-case": (True, {"text.fold_case": True}),
    "digits-kept": (True, {"text.fold_digits": False}),
}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--epochs", type=int, default=3)
    arguments.add_argument("--init", nargs="+", default=["lecun"], help="xavier, lecun, word2vec, fasttext")
    options = arguments.parse_args()
    length = {"training.epochs": options.epochs, "training.checks": min(options.epochs, 20) // 2 or 1}
    runs = {
        f"{name}-{init}": Run(
            CONLL,
            "bilstm-crf",
            vectors=GLOVE if vectors else None,
            settings=settings | length | {"embeddings.init": init},
        )
        for init in options.init
        for name, (vectors, settings) in ROWS.items()
    }
    report(runs, options.data, options.runs / f"ablation-{options.epochs}")
