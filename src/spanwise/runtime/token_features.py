"""The features of English tokens."""

import struct
import unicodedata
from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np

from spanwise.runtime.memo import Memo
from spanwise.runtime.modelfile import Vocabularies
from spanwise.runtime.recipe import Recipe
from spanwise.text.folding import CODE_POINTS, to_text
from spanwise.text.tokens import Ints, tokenise

SPELLED = 20  # of a longer token, the character LSTM reads the first ten and the last ten
_QUOTES = str.maketrans("‘’`“”", "'''\"\"")
_MARKS = Memo(lambda c: "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else ".")
_SHORTENED = Memo(lambda marks: "".join("".join(run)[:2] for _, run in groupby(marks)))


class TokenFeatures:
    """Tokens, their shapes, their affixes and their spelling."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        self._forms = TokenForms(recipe)
        widths = {"units": 1, "shapes": 1, "affixes": len(affixes_of("")), "spelling": SPELLED}
        self._ids = {
            name: {form: number for number, form in enumerate(vocabularies[name], 1)}
            for name in widths
            if getattr(recipe.embeddings, name).size
        }
        self.tables = {name: (len(ids) + 1, widths[name]) for name, ids in self._ids.items()}
        if "spelling" in self.tables:  # there 0 ends the token, and the last row is the unknown character
            self.tables["spelling"] = (len(self._ids["spelling"]) + 2, SPELLED)
        self._width = sum(columns for _, columns in self.tables.values())
        self._pack = struct.Struct(f"{self._width}q").pack
        self._row = Memo(self._make_row).__getitem__

    def _make_row(self, token: str) -> bytes:
        forms = self._forms(token)
        units, [form] = self._ids.get("units"), forms["units"]
        row = [] if units is None else [units.get(form) or units.get(form.lower(), 0)]
        for name in ("shapes", "affixes"):
            if name in self._ids:
                row += [self._ids[name].get(form, 0) for form in forms[name]]
        if "spelling" in self._ids:
            letters = self._ids["spelling"]
            row += [letters.get(letter, len(letters) + 1) for letter in forms["spelling"]]
        return self._pack(*row, *[0] * (self._width - len(row)))

    def ids(self, pieces: Sequence[Sequence[str]]) -> Ints:
        """(pieces, longest piece, columns)"""
        lengths = np.array([len(piece) for piece in pieces])
        ids = np.zeros((len(pieces), lengths.max(), self._width), np.int64)
        rows = np.frombuffer(b"".join(map(self._row, chain.from_iterable(pieces))), np.int64)
        ids[np.arange(ids.shape[1]) < lengths[:, None]] = rows.reshape(-1, self._width)
        return ids

    def token_rows(self, text: str) -> bytes:
        """Give each token's start, end and ids in 32 bits, for the kernel, which reads only ASCII itself."""
        units = tokenise(text)
        assert units.edges is not None
        ids = np.frombuffer(b"".join(map(self._row, units.items)), np.int64).reshape(-1, self._width)
        return np.concatenate([units.edges, ids], axis=1).astype(np.uint32).tobytes()

    def ascii_folding(self) -> bytes:
        """Give the folded form of each ASCII character."""
        return "".join(self._forms(chr(code))["units"][0] for code in range(128)).encode("ascii")


class TokenForms:
    """The strings that each table knows a token by."""

    def __init__(self, recipe: Recipe) -> None:
        folding = recipe.text.folding
        changed = np.flatnonzero(folding != np.arange(CODE_POINTS))
        self._folding = dict(zip(changed.tolist(), to_text(folding[changed]), strict=True)) | _QUOTES

    def __call__(self, token: str) -> dict[str, Sequence[str]]:
        token = unicodedata.normalize("NFC", token)
        form = token.translate(self._folding)
        half = SPELLED // 2
        return {
            "units": [form],
            "shapes": [shape_of(token)],
            "affixes": affixes_of(form.lower()),
            "spelling": form if len(form) <= SPELLED else form[:half] + form[-half:],
        }


def shape_of(token: str) -> str:
    """McCoy is XxXxx, and 1990s is ddx: no run is longer than two."""
    return _SHORTENED["".join(map(_MARKS.__getitem__, token[:SPELLED]))]


def affixes_of(form: str) -> list[str]:
    return [f"{form[:2]}<", f"{form[:3]}<", f"{form[-2:]}>", f"{form[-3:]}>", f"{form[-4:]}>"]
