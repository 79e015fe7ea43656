"""What the benchmarks share: the data folder, and where runs are kept."""

import argparse
import json
from pathlib import Path

import spanwise

ROOT = Path(__file__).resolve().parent.parent


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument(
        "--data", type=Path, default=ROOT.parent / "shared" / "data", help="the corpora's folder"
    )
    result.add_argument("--runs", type=Path, default=ROOT / "runs", help="where models and results are kept")
    return result


def recorded(path: Path, measure, *arguments) -> dict:
    """The result stored at `path`, or else what `measure` gives, stored at once: a series can resume."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(measure(*arguments), ensure_ascii=False, indent=1), "utf-8")
    return json.loads(path.read_text("utf-8"))


def finished(model: Path) -> dict:
    """A model's manifest. Ctrl-C leaves a model too, which must not pass for a result."""
    manifest = spanwise.info(model)
    if manifest["run"]["ending"] == "interrupted":
        raise SystemExit("Interrupted. The same command resumes the run.")
    return manifest


def is_trained(model: Path) -> bool:
    return model.exists() and spanwise.info(model)["run"]["ending"] != "interrupted"


def print_table(header: list[str], rows: list[list]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
