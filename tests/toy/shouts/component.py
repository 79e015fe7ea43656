from decimal import Decimal

from shouts import CasedWord, Shout
from spanwise.component import Component


class Shouts(Component):
    layer = "shouts"
    needs = ("words",)

    def __call__(self, batch):
        return [
            [
                Shout(word.start, word.end, word.text, "SHOUT", loudness=Decimal(len(word.text)) / 2)
                for word in words
                if word.text.isupper()
            ]
            for words in batch.found["words"]
        ]


class Cases(Component):
    layer = "case"
    needs = ("words",)

    def __call__(self, batch):
        return [
            [CasedWord(w.start, w.end, w.text, case="upper" if w.text.isupper() else "other") for w in words]
            for words in batch.found["words"]
        ]
