"""Finding a model by name, and `spanwise.info`, which describes it.

"zh" and "en" name the bundled models of a language. Anything else is a path: a file called zh is "./zh".
"""

from pathlib import Path
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.text.files import PathLike
from spanwise.text.language import LANGUAGES, Lang

FOLDER = Path(__file__).parent.parent / "models"


def bundled_language(name: PathLike | None) -> Lang | None:
    """Give the language whose bundled models have this name, or None if the name is a path."""
    return next((lang for lang in LANGUAGES if lang == name), None)


def bundled_path(lang: str, task: str) -> Path:
    return FOLDER / f"{lang}-{task}.spanwise"


def model_path(name: PathLike, task: str) -> PathLike:
    """Give the file that a name stands for: the bundled model of that language for `task`, or itself."""
    if (lang := bundled_language(name)) is None:
        return name
    if not (path := bundled_path(lang, task)).is_file():
        raise SpanwiseError(f'"{lang}" has no bundled model for {task}. Give a model file, or leave it out.')
    return path


def manifests(name: PathLike | None = None) -> dict[str, dict[str, Any]]:
    """Read the manifest of each file that a name stands for. With no name, read every bundled one."""
    from spanwise.runtime.modelfile import ModelFile

    if name is None or bundled_language(name):
        files = {path.stem: path for path in sorted(FOLDER.glob(f"{name or '*'}-*.spanwise"))}
    else:
        files = {Path(name).name: Path(name)}
    return {key: ModelFile.load(path).manifest.model_dump(mode="json") for key, path in files.items()}


def info(model: PathLike | None = None) -> dict[str, Any]:
    """Read a model file's manifest. For "zh", "en" or nothing, give those of the bundled models, by name."""
    found = manifests(model)
    return found if model is None or bundled_language(model) else found[Path(model).name]
