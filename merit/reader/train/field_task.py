"""The field network learns from the words of pages, without their pixels."""

from collections.abc import Iterable
from dataclasses import astuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.dataset.examples import Example
from merit.errors import MeritError
from merit.reader import page_words
from merit.reader.fields import DEPTHS, LINK, RELATIONS, SAME_ROW, SAME_VALUE, Role
from merit.reader.train.field_pages import Page, page_of, roles_of
from merit.reader.train.misreading import STRAY, Misread, misread
from merit.reader.train.networks import FieldNet
from merit.reader.train.task import Task, rng_for

_BATCH_TOKENS, _MOST_PAGES = 900, 16


def labelling(examples: Iterable[Example], seed: int, where: str) -> Task:
    pages = [page for page in map(page_of, examples) if page]
    roles = roles_of(pages)
    if len(roles) == 1:
        raise MeritError(f"{where}: no page of the train split has a labelled field to learn")
    numbers = {role: number for number, role in enumerate(roles)}
    model = FieldNet(len(roles))

    def batch(step: int) -> list[tuple[Page, Misread]]:
        rng, shown = rng_for(seed, "pages", step), list[tuple[Page, Misread]]()
        while len(shown) < _MOST_PAGES and sum(len(one.texts) for _, one in shown) < _BATCH_TOKENS:
            page, other = (pages[number] for number in rng.integers(len(pages), size=2))
            shown.append((page, misread(page, other, rng)))
        return shown

    def loss(step: int, device: str) -> Tensor:
        shown = batch(step)
        inputs = [[one.to(device) for one in _inputs(read).values()] for _, read in shown]
        losses = [
            _loss(page, read, numbers, *answer)
            for (page, read), answer in zip(shown, model.of_pages(inputs), strict=True)
        ]
        return torch.stack(losses).mean()

    return Task(
        model, list(map(astuple, roles.values())), 3e-3, lambda step: _inputs(batch(step)[0][1]), loss
    )


def _inputs(read: Misread) -> dict[str, Tensor]:
    inputs = page_words.inputs(read.texts, read.ends_px, read.heights_px)
    return {name: torch.from_numpy(one) for name, one in inputs.items()}


def _loss(page: Page, read: Misread, numbers: dict[Role, int], scores: Tensor, pairs: Tensor) -> Tensor:
    owners, device = read.owners, scores.device
    roles = np.array([numbers[role] for role in (*page.roles, Role())])[owners]  # strays take the last
    # A field of one word counts for more than each word of a long table.
    weights = np.bincount(roles)[roles] ** -0.4
    weights = torch.tensor(weights / weights.sum(), dtype=torch.float, device=device)
    of_tokens = functional.cross_entropy(scores.float(), torch.from_numpy(roles).to(device), reduction="none")
    true, scored = (np.full((RELATIONS, len(owners), len(owners)), fill, np.float32) for fill in (0, 1))
    linked = np.zeros((len(page.roles) + 1,) * 2, np.float32)
    linked[tuple(page.links.T)] = 1
    true[SAME_VALUE] = (owners[:, None] == owners) & (owners != STRAY)
    true[LINK] = linked[owners][:, owners]
    np.fill_diagonal(scored[SAME_VALUE], 0)
    places = np.vstack([page.rows, np.zeros((1, DEPTHS, 2), np.intp)])[owners]
    for depth in range(DEPTHS):
        lists, rows = places[:, depth].T
        scored[SAME_ROW + depth] = (lists[:, None] == lists) & (lists > 0)
        true[SAME_ROW + depth] = rows[:, None] == rows
    wanted, counted = (torch.from_numpy(one).to(device) for one in (true, scored))
    of_pairs = functional.binary_cross_entropy_with_logits(pairs.float(), wanted, counted, reduction="none")
    return weights @ (of_tokens + 0.15 * of_pairs.sum((0, 2)))
