"""What a run says on standard error: a bar on a terminal, and a line for each check anywhere."""

import os
import sys
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from spanwise.text.controls import harmless


def _leads() -> bool:
    """Of several processes, only the first speaks."""
    return os.environ.get("RANK", "0") == "0"


def say(*lines: str) -> None:
    if _leads():
        print(*(harmless(line, keep="\n") for line in lines), sep="\n", file=sys.stderr)


class Reporter:
    def __init__(self, work: str = "training") -> None:
        self._console = Console(
            stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True, quiet=not _leads()
        )
        columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
        self._bar = Progress(
            *columns,
            console=self._console,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task(work, total=1)
        self._epoch = 0.0
        self._losses: list[float] = []

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._bar.stop()

    def say(self, line: str) -> None:
        self._console.print(harmless(line, keep="\n"))

    def advance(self, progress: float) -> None:
        self._bar.update(self._task, completed=progress)

    def step(self, progress: float, epoch: float, loss: float) -> None:
        self._epoch = epoch
        self._losses.append(loss)
        self._bar.update(self._task, completed=progress, description=f"epoch {epoch:.1f}")

    def check(self, f1: float, *, kept: bool) -> None:
        loss = sum(self._losses) / max(len(self._losses), 1)
        self._losses.clear()
        self.say(f"epoch {self._epoch:5.1f}  loss {loss:7.3f}  dev F1 {100 * f1:5.2f}{'  kept' * kept}")
