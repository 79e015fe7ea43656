"""The bundled models, and `spanwise.info`, which describes them or any other."""

from pathlib import Path
from typing import Any

from spanwise.runtime.modelfile import ModelFile
from spanwise.text.files import PathLike

FOLDER = Path(__file__).parent.parent / "models"


def bundled_path(lang: str, task: str) -> Path:
    return FOLDER / f"{lang}-{task}.spanwise"


def info(model: PathLike | None = None) -> dict[str, Any]:
    """A model file's manifest. For "zh", "en" or nothing, the manifests of those bundled models, by name."""
    if model is None or model in ("zh", "en"):
        return {path.stem: info(path) for path in sorted(FOLDER.glob(f"{model or '*'}-*.spanwise"))}
    return ModelFile.load(model).manifest.model_dump(mode="json")
