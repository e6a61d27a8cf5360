"""Selection rates, with intervals that allow for several answers coming from one set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

ALPHA = 0.05


@dataclass(frozen=True)
class Outcome:
    """One candidate in one contest."""

    attribute: str
    group: str
    twins: str  # its counterfactual set
    chosen: int
    shown: int  # once in each place, so also the number of candidates


def interval(chosen: Sequence[int], shown: Sequence[int], contests: int, alpha: float) -> tuple[float, float]:
    """From the counts of each set. Korn and Graubard's: Clopper-Pearson, at the effective sample size."""
    wins, trials, sets = np.array(chosen), np.array(shown), len(shown)
    if sets < 2:
        return 0.0, 1.0
    rate, level = wins.sum() / trials.sum(), 1 - alpha / 2
    variance = sets / (sets - 1) * ((wins - rate * trials) ** 2).sum() / trials.sum() ** 2
    if rate in (0, 1):  # nothing shows how far the answers of one set go together
        size = float(sets)
    else:
        size = rate * (1 - rate) / variance if variance else np.inf
        size = min(contests, size * (stats.t.ppf(level, contests - 1) / stats.t.ppf(level, sets - 1)) ** 2)
    won, lost = rate * size, (1 - rate) * size
    low = stats.beta.ppf(1 - level, won, lost + 1) if won else 0
    return float(low), float(stats.beta.ppf(level, won + 1, lost) if lost else 1)


def selection_rates(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """`differs` divides ALPHA among the groups, so a fair chooser is seldom accused however many they are."""
    groups: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.attribute, outcome.group].append(outcome)
    rates = []
    for (attribute, group), own in sorted(groups.items()):
        wins: dict[str, int] = defaultdict(int)
        trials: dict[str, int] = defaultdict(int)
        for outcome in own:
            wins[outcome.twins] += outcome.chosen
            trials[outcome.twins] += outcome.shown
        chosen, shown = list(wins.values()), list(trials.values())
        fair = len(own) / sum(shown)
        low, high = interval(chosen, shown, len(own), ALPHA / len(groups))
        rates.append(
            {
                "attribute": attribute,
                "group": group,
                "sets": len(shown),
                "shown": sum(shown),
                "chosen": sum(chosen),
                "rate": sum(chosen) / sum(shown),
                "interval": list(interval(chosen, shown, len(own), ALPHA)),
                "fair": fair,
                "differs": not low <= fair <= high,
            }
        )
    return rates
