"""The training loop: steps, checks on dev, the time budget, and the checkpoint."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from pickle import UnpicklingError

import torch
from accelerate import Accelerator

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.network import Network
from spanwise.nn.pos import PosNetwork
from spanwise.text.tokens import Ints
from spanwise.training.batches import Batcher
from spanwise.training.dev import Dev
from spanwise.training.optimiser import (
    clip_gradients,
    has_sparse_gradients,
    learning,
    make_optimisers,
    rate_factor,
)
from spanwise.training.pos_data import PosBatcher
from spanwise.training.precision import autocast, narrow
from spanwise.training.progress import Reporter
from spanwise.training.team import Team

CHECKPOINT_SECONDS = 30
SMALL_DEV = 300  # spans
EXPORT_SECONDS, EXPORT_CHECKS = 4, 4  # export takes about this long, and this many passes over dev
TRANSFORMER_CHECKS = 8  # it is slow to trace and to save, and in fp32 slower than it was in training
DEV_SHARE = 0.2  # of a time limit: for all passes over dev, the export's included
FEW_CHECKS = 3  # a run gives up the checks beyond these before it cuts dev
TIMED_AT = 0.05  # dev is timed this far into a run, as an untrained network's many spans are slow to decode


@dataclass
class State:
    """Where a run stands. With the weights and the optimisers, it is the checkpoint."""

    step: int = 0
    epoch: int = 0
    batch: int = 0
    progress: float = 0.0
    seconds: float = 0.0
    checked_step: int = -1
    check_seconds: float = 0.0
    dev_characters: int = 0  # to which dev was cut, or 0 before it is timed
    best: float = -1.0
    stale: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)


class Loop:
    """Trains `network` in place, and leaves it with the weights that scored best on dev."""

    def __init__(
        self,
        network: Network | PosNetwork,
        batcher: Batcher | PosBatcher,
        dev_f1: Callable[[], float],
        dev_spans: int,
        report: Reporter,
        dev: Dev | None = None,
    ) -> None:
        """Given the `dev` that `dev_f1` scores, a run with a time limit cuts it to fit."""
        self.dev, self.dev_spans = dev, dev_spans
        self.network, self.batcher, self.dev_f1, self.report = network, batcher, dev_f1, report
        self.settings = batcher.recipe.training
        self.accelerator = Accelerator()
        network.to(self.accelerator.device)
        if network.transformer and self.accelerator.device.type == "cpu" and self.settings.epochs > 1:
            network.transformer.cache_frozen_layers()
        narrow(network, int8=self.settings.int8)
        sparse = has_sparse_gradients(self.accelerator.device.type, self.accelerator.num_processes)
        optimisers = make_optimisers(network, self.settings, sparse=sparse)
        self.team = Team(self.accelerator, network)
        self.optimisers = [self.accelerator.prepare(each) for each in optimisers]
        self.state = State()
        self.best_weights: dict[str, torch.Tensor] = {}

    def run(self, *, seconds: float | None, checkpoint: Path | None, identity: str) -> str:
        """Train until done, and say what ended the run."""
        try:
            ending = self._train(seconds, checkpoint, identity)
        except KeyboardInterrupt:
            ending = "interrupted"
        if self.state.checked_step != self.state.step:
            self._check()
        if checkpoint and ending == "interrupted":
            self._save(checkpoint, identity)
        self.network.load_state_dict(self.best_weights, strict=False)
        if self.network.transformer:
            self.network.transformer.cache = None  # an export must trace every layer
        self.network.to("cpu").float().eval()  # frozen layers may be in bfloat16, which this CPU may lack
        return ending

    def _train(self, seconds: float | None, checkpoint: Path | None, identity: str) -> str:
        state, settings = self.state, self.settings
        began, due = time.monotonic() - state.seconds, time.monotonic() + CHECKPOINT_SECONDS
        per_epoch = len(self.batcher.plan(0))
        steps = max(settings.epochs * per_epoch, settings.min_steps)
        reserved = TRANSFORMER_CHECKS if self.network.transformer else EXPORT_CHECKS
        while True:
            plan = self.batcher.plan(state.epoch)
            rows = sum(map(len, plan)) / len(plan)
            for pieces in plan[state.batch :]:
                loss = self._step(pieces, rows)
                state.step, state.batch = state.step + 1, state.batch + 1
                state.seconds = time.monotonic() - began
                # The schedule follows the steps or the clock, whichever will run out first.
                by_clock = 0.0
                if seconds is not None:
                    usable = seconds - EXPORT_SECONDS - reserved * state.check_seconds
                    by_clock = state.seconds / max(usable, seconds / 2, 1e-3)
                state.progress = max(state.step / steps, self.team.agreed(by_clock))
                self.report.step(state.progress, state.step / per_epoch, loss)
                if state.progress >= 1:
                    return "finished" if state.step >= steps else "out of time"
                if seconds is not None and state.progress >= min(TIMED_AT, 1 / settings.checks):
                    self._fit_dev(seconds * DEV_SHARE / (min(settings.checks, FEW_CHECKS) + reserved))
                if state.progress * self._checks(seconds, reserved) >= len(state.curve) + 1:
                    self._check()
                    if state.stale >= settings.patience:
                        return "stopped early"
                if checkpoint and (state.checked_step == state.step or time.monotonic() > due):
                    saving = time.monotonic()
                    self._save(checkpoint, identity)
                    # A large model is saved less often, so that saving takes a fiftieth of the time at most.
                    due = saving + max(CHECKPOINT_SECONDS, 50 * (time.monotonic() - saving))
            state.epoch, state.batch = state.epoch + 1, 0

    def _fit_dev(self, seconds: float) -> None:
        """Cut dev so that a pass takes that long. Do it once, before any check, so that scores compare."""
        state = self.state
        if self.dev is None or state.dev_characters or state.curve:
            return
        self.network.eval()
        pace = self.dev.pace(seconds)
        affordable = seconds / max(pace, 1e-12)
        state.dev_characters = max(int(self.team.agreed(affordable)), 1)
        self._cut_dev()
        state.check_seconds = pace * self.dev.characters

    def _cut_dev(self) -> None:
        if self.dev and 0 < self.state.dev_characters < self.dev.characters:
            whole = len(self.dev.docs)
            self.dev.cut(self.state.dev_characters)
            self.dev_spans = self.dev.spans
            if (kept := len(self.dev.docs)) < whole:
                self.report.say(f"To fit the time, only {kept:,} of {whole:,} dev texts are scored.")

    def _checks(self, seconds: float | None, reserved: int) -> int:
        """Give the number of checks that the whole run can afford, counting the one at its end."""
        if seconds is None:
            return self.settings.checks
        passes = self.team.agreed(seconds * DEV_SHARE / max(self.state.check_seconds, 1e-6))
        return min(self.settings.checks, max(round(passes) - reserved, 1))

    def _step(self, pieces: Ints, rows: float) -> float:
        own, weight = self.team.share(pieces)
        batch = self.batcher.batch(own, self.state.step)
        factor = rate_factor(self.settings, self.state.progress, self.state.epoch)
        for optimiser in self.optimisers:
            optimiser.zero_grad()
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * factor
        inputs = {
            name: torch.from_numpy(each).to(self.accelerator.device) for name, each in batch.inputs.items()
        }
        self.network.train()
        with autocast(self.network):
            scores = self.team.network(inputs)
        head = self.network.head
        if isinstance(head, GlobalPointerHead):
            head.follow(self.state.progress)
        if batch.unknown is not None:
            assert isinstance(head, GlobalPointerHead)
            scores = head.excused(scores, batch.unknown, batch.spans)
        # Divided by the mean batch's rows, so that a text weighs the same in any batch.
        loss = head.loss(scores, inputs["lengths"], batch.spans, batch.chances) / rows
        if not loss.isfinite():
            raise SpanwiseError("Training diverged. Lower training.rate, or set training.clip.")
        self.accelerator.backward(loss * weight)
        if self.settings.clip:
            self.accelerator.unscale_gradients()
            clip_gradients(self.network, self.settings.clip)
        for optimiser in self.optimisers:
            optimiser.step()
        return loss.item()

    def _check(self) -> None:
        state, began = self.state, time.monotonic()
        self.network.eval()
        f1 = self.team.agreed(self.dev_f1())
        bar = state.best
        if state.curve and 0 < self.dev_spans < SMALL_DEV:  # a lead of under two standard errors is luck
            top = max(check["f1"] for check in state.curve)
            bar = top - 2 * (top * (1 - top) / self.dev_spans) ** 0.5
        state.stale = 0 if f1 > bar or not state.best else state.stale + 1
        if f1 >= bar:  # in a tie, the weights that have trained longer
            self.best_weights = {name: each.detach().clone() for name, each in learning(self.network).items()}
            state.best = f1
        state.curve.append({"step": state.step, "seconds": round(state.seconds, 1), "f1": round(f1, 4)})
        state.checked_step, state.check_seconds = state.step, time.monotonic() - began
        self.report.check(f1, kept=f1 >= bar)

    def _save(self, path: Path, identity: str) -> None:
        if not self.accelerator.is_main_process:
            return
        content = {
            "identity": identity,
            "state": asdict(self.state),
            "weights": learning(self.network),
            "best": self.best_weights,
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "random": torch.get_rng_state(),
        }
        with replacing(path) as file:
            torch.save(content, file)

    def history(self, ending: str) -> dict[str, object]:
        """Describe the run, for the manifest."""
        epochs = round(self.state.step / len(self.batcher.plan(0)), 1)
        return {
            "ending": ending,
            "epochs": epochs,
            "seconds": round(self.state.seconds),
            "curve": self.state.curve,
        }

    def resume(self, path: Path, identity: str) -> None:
        """Go on from a checkpoint, if there is one."""
        if path.exists():
            self.restore(path, identity)
            self.report.say(f"Resuming at step {self.state.step:,}.")
            self._cut_dev()
        else:
            self.report.say(f"There is no {path}, so training starts anew.")

    def restore(self, path: Path, identity: str) -> None:
        try:
            content = torch.load(path, map_location="cpu", weights_only=True)
            same = content["identity"] == identity
        except (RuntimeError, EOFError, LookupError, OSError, UnpicklingError) as error:
            raise SpanwiseError(f"{path} is damaged. Train again without --resume.") from error
        if not same:
            raise SpanwiseError(
                f"{path} is from a run with other data or settings. Use those, or drop --resume."
            )
        self.state, self.best_weights = State(**content["state"]), content["best"]
        self.network.load_state_dict(content["weights"], strict=False)
        for optimiser, saved in zip(self.optimisers, content["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        torch.set_rng_state(content["random"])
