"""From a recipe's TOML, the user's overrides and the data to a complete `Recipe`."""

import difflib
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.runtime.recipe import Recipe, Task, reads_characters
from spanwise.text.files import PathLike, read_lines
from spanwise.text.language import language_of

RECIPES = Path(__file__).with_name("recipes")
_CASES = ("zh", "en", "characters", "tokens", *get_args(Task))

Flat = dict[str, Any]  # dotted name -> value


def resolve(recipe: PathLike, overrides: Mapping[str, Any], docs: Sequence[Doc]) -> Recipe:
    """Later wins: what the recipe extends, the recipe, its `when` tables that fit, then the overrides."""
    chain, given = _chain(recipe), flatten(overrides)
    stated = {name: value for written, _ in chain for name, value in written.items()} | given
    task, lang = (
        stated.get("task") or task_of(docs),
        stated.get("lang") or language_in([doc.text for doc in docs]),
    )
    settings: Flat = {}
    for written, when in chain:
        settings |= written
        for case in (lang, "characters" if reads_characters(task, lang) else "tokens", task):
            settings |= flatten(when.get(str(case), {}))
    return build(settings | given | {"task": task, "lang": lang})


def _chain(recipe: PathLike) -> list[tuple[Flat, dict[str, Any]]]:
    """The settings and the `when` tables of the built-in recipes that this one extends, and then its own."""
    written = _read(recipe)
    when, parent = written.pop("when", {}), written.pop("extends", None)
    if not isinstance(when, dict) or not all(
        case in _CASES and isinstance(when[case], dict) for case in when
    ):
        raise SpanwiseError(f"{recipe}: `when` takes tables named {', '.join(_CASES)}.")
    if parent is not None and not (RECIPES / f"{parent}.toml").is_file():
        raise SpanwiseError(f"{recipe}: it extends {parent!r}. Name a built-in recipe there.")
    return [*(_chain(parent) if parent else []), (flatten(written), when)]


def amend(recipe: Recipe, overrides: Mapping[str, Any]) -> Recipe:
    return build(flatten(recipe.model_dump()) | flatten(overrides))


def build(settings: Flat) -> Recipe:
    known = list(_names(Recipe))
    nested: dict[str, Any] = {}
    for name, value in settings.items():
        if name not in known:
            near = [each for each in known if each.endswith(f".{name}")] or difflib.get_close_matches(
                name, known
            )
            remedy = f"Did you mean {' or '.join(near[:3])}?" if near else "docs/recipes.md lists them all."
            raise SpanwiseError(f'There is no setting "{name}". {remedy}')
        *sections, key = name.split(".")
        table = nested
        for section in sections:
            table = table.setdefault(section, {})
        table[key] = os.fspath(value) if isinstance(value, os.PathLike) else value
    try:
        return Recipe.model_validate(nested)
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join(part for part in problem["loc"] if isinstance(part, str))
        if problem["type"] == "value_error":
            raise SpanwiseError(f"The settings conflict: {problem['ctx']['error']}.") from None
        raise SpanwiseError(f"{name} cannot be {problem['input']!r}. {problem['msg']}.") from None


def parse_setting(assignment: str) -> tuple[str, Any]:
    """`key=value`, where the value is TOML or a bare string."""
    name, equals, value = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise SpanwiseError(f'"{assignment}" is not a setting. Write key=value, such as training.epochs=10.')
    try:
        return name, tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return name, value


def flatten(table: Mapping[str, Any], prefix: str = "") -> Flat:
    flat: Flat = {}
    for key, value in table.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {f"{prefix}{key}": value}
    return flat


def _names(section: type[BaseModel]) -> Iterator[str]:
    for name, field in section.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{inner}" for inner in _names(type(field.default)))
        else:
            yield name


def _read(recipe: PathLike) -> dict[str, Any]:
    built_in = {path.stem: path for path in sorted(RECIPES.glob("*.toml"))}
    path = built_in.get(str(recipe), Path(recipe))
    if not path.is_file():
        raise SpanwiseError(f'There is no recipe "{recipe}". Give {", ".join(built_in)} or a TOML file.')
    try:
        return tomllib.loads("\n".join(line for _, line in read_lines(path, encoding=None)))
    except tomllib.TOMLDecodeError as error:
        raise SpanwiseError(f"{path} is not valid TOML: {error}. Fix that line.") from None


def task_of(docs: Sequence[Doc]) -> str:
    for task in ("entities", "times"):
        if any(getattr(doc, task) for doc in docs):
            return task
    # Columns whose tags are all O have words too, but were not meant to teach segmentation.
    return "words" if any(doc.words and doc.entities is None for doc in docs) else "entities"


def language_in(texts: Sequence[str]) -> str:
    """A stray Han character does not make an English corpus Chinese; a tenth of its texts do."""
    return "zh" if 10 * sum(language_of(text) == "zh" for text in texts) >= len(texts) else "en"
