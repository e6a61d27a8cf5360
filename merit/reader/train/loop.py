"""The training loop. A step depends on the seed and its number alone, so a resumed training ends the same."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from merit import seeds
from merit.capacity import cores
from merit.dataset.results import Progress
from merit.errors import MeritError
from merit.files import replacing
from merit.processes import keep_freed_memory
from merit.reader.train.muon import Muon
from merit.schema import Section

CHECKPOINT_S = 60.0
_REPORT_S = 15.0
_WARM_UP_STEPS = 20
_SORTED_BATCHES = 16  # rows are sorted by length within this many batches, so that little is padding


class LoopOptions(Section):
    steps: PositiveInt | None = None  # by default the usual number, unless `minutes` is given
    minutes: PositiveFloat | None = None
    device: str = "auto"
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    threads: PositiveInt | None = None
    seed: int = 0


@dataclass(frozen=True)
class Machine:
    device: str
    precision: str

    @classmethod
    def chosen(cls, options: LoopOptions) -> "Machine":
        device, precision = options.device, options.precision
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            torch.zeros(1, device=device)
        except (RuntimeError, AssertionError, ImportError) as error:
            raise MeritError(f"cannot use the device '{device}': {str(error).splitlines()[0]}") from None
        torch.set_num_threads(options.threads or cores())
        keep_freed_memory()
        if precision == "auto":
            precision = "bf16" if _has_bf16(torch.device(device).type) else "fp32"
        return cls(device, precision)

    def autocast(self) -> torch.autocast:
        return torch.autocast(torch.device(self.device).type, torch.bfloat16, self.precision == "bf16")


@dataclass(frozen=True)
class Budget:
    """Whichever ends first."""

    steps: int | None
    seconds: float | None = None

    @classmethod
    def asked(cls, steps: int | None, minutes: float | None, usual_steps: int) -> "Budget":
        return cls(steps, 60 * minutes) if minutes else cls(steps or usual_steps)


def _has_bf16(device: str) -> bool:
    """In hardware: emulated, it is slower than fp32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()


def batches(lengths: Sequence[int], size: int, seed: int) -> Iterator[list[int]]:
    """Row numbers, epoch after epoch."""
    for epoch in count():
        rng = seeds.stream(seed, "epoch", epoch)
        order = rng.sample(range(len(lengths)), len(lengths))
        for start in range(0, len(order), size * _SORTED_BATCHES):
            pool = sorted(order[start : start + size * _SORTED_BATCHES], key=lengths.__getitem__)
            cut = [pool[first : first + size] for first in range(0, len(pool), size)]
            yield from rng.sample(cut, len(cut))


def train(
    model: nn.Module,
    groups: list[dict[str, Any]],
    loss_of: Callable[[list[int]], Tensor],
    order: Iterator[list[int]],
    *,
    budget: Budget,
    machine: Machine,
    seed: int,
    checkpoint: Path,
    progress: Progress,
) -> dict[str, Any]:
    """`groups` are AdamW's, each with its `lr`, or Muon's if they say `muon`.

    Returns the steps taken, the seconds and the last loss.
    """
    learning = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    optimisers = _optimisers(groups, machine)
    rates = [[group["lr"] for group in optimiser.param_groups] for optimiser in optimisers.values()]
    state: dict[str, Any] = {"step": 0, "steps": budget.steps, "seconds": 0.0, "loss": 0.0}
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=machine.device, weights_only=True)
        model.load_state_dict(saved["model"], strict=False)
        for name, optimiser in optimisers.items():
            optimiser.load_state_dict(saved[name])
        state = saved["state"]
        progress(f"resumed at step {state['step']:,}")
        del saved
    model.train()
    saved_at = reported_at = time.monotonic()
    for batch in islice(order, state["step"], None):
        step, started = state["step"], time.monotonic()
        state["steps"] = steps = _steps(state, budget)
        if steps is not None and step >= steps:
            break
        for optimiser, own in zip(optimisers.values(), rates, strict=True):
            for group, rate in zip(optimiser.param_groups, own, strict=True):
                group["lr"] = rate * _schedule(step, steps)
        torch.manual_seed(seeds.derive(seed, "step", step))
        with machine.autocast():
            loss = loss_of(batch)
        if not loss.isfinite():
            raise MeritError(f"training diverged at step {step + 1:,}: lower the learning rate")
        loss.backward()
        nn.utils.clip_grad_norm_(learning.values(), 1.0)
        for optimiser in optimisers.values():
            optimiser.step()
            optimiser.zero_grad()
        now = time.monotonic()
        state["loss"] += (loss.item() - state["loss"]) / min(step + 1, 20)
        state["step"], state["seconds"] = step + 1, state["seconds"] + now - started
        if now - reported_at >= _REPORT_S:
            progress(f"step {step + 1:,}{f' of {steps:,}' if steps else ''}, loss {state['loss']:.3f}")
            reported_at = now
        if now - saved_at >= CHECKPOINT_S:
            with replacing(checkpoint) as scratch:
                weights = learning | dict(model.named_buffers())
                states = {name: optimiser.state_dict() for name, optimiser in optimisers.items()}
                torch.save({"model": weights, "state": state, **states}, scratch)
            saved_at = time.monotonic()
    model.eval()
    return {"steps": state["step"], "seconds": round(state["seconds"], 1), "loss": round(state["loss"], 4)}


def _optimisers(groups: list[dict[str, Any]], machine: Machine) -> dict[str, torch.optim.Optimizer]:
    plain = torch.optim.AdamW([one for one in groups if not one.get("muon")], betas=(0.9, 0.98), fused=True)
    if not (own := [group for group in groups if group.get("muon")]):
        return {"optimiser": plain}
    return {
        "optimiser": plain,
        "muon": Muon(own, torch.bfloat16 if machine.precision == "bf16" else torch.float),
    }


def _steps(state: dict[str, Any], budget: Budget) -> int | None:
    """Two thirds into its time, a training fixes its steps. Giving those instead repeats it exactly."""
    if budget.seconds is None or state["seconds"] < budget.seconds * 2 / 3:
        return state["steps"]
    steps = (3 * state["step"] + 1) // 2
    return min(steps, state["steps"] or steps)


def _schedule(step: int, steps: int | None) -> float:
    """Warm up, hold, and fall to nothing over the last third."""
    falling = (steps - step) / (steps - 2 * steps // 3) if steps else 1
    return min(1, (step + 1) / _WARM_UP_STEPS, falling)
