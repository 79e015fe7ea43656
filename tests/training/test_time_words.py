from spanwise.grammar.numerals import read_han
from spanwise.runtime.lattice import matcher_of, matches
from spanwise.runtime.recipe import Recipe
from spanwise.text.folding import fold
from spanwise.training.time_words import numbered_words
from spanwise.training.vocabulary import word_classes


def test_every_number_under_a_hundred_is_spelled():
    numbers = [word.removesuffix("号") for word in numbered_words() if word.endswith("号")]
    assert {read_han(number) for number in numbers if not number.isascii()} == set(range(1, 100))


def test_the_lattice_holds_numbered_and_named_times():
    recipe = Recipe(task="times", lang="zh", text={"fold_digits": False})
    classes = word_classes("times", recipe, range(2, 20))
    words, text = list(classes), "二〇二五年三月２８日下午，历时四十五分钟"
    found = {
        text[start:end]: classes[words[number]]
        for number, start, end in matches(matcher_of(words), fold(text, recipe.text.folding))
    }
    wanted = {
        "二〇二五年": "calendar year",
        "三月": "month",
        "２８日": "days",
        "下午": "daypart",
        "四十五分钟": "length",
    }
    assert found.items() >= wanted.items()
