"""Solving, listing, counting, judging and hints. Each releases the GIL, and Ctrl-C stops it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Literal

from . import _native
from ._problem import Problem, as_problem
from ._results import Count, Hint, Result, Verdict
from ._types import Options, Square, Squares, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(problem: Problem | int, **options: Unpack[Options]) -> Result:
    """Adds the queens. An impossible problem and a time limit are results, and not exceptions."""
    problem = as_problem(problem)
    return Result._of(problem, _native.solve(problem._native, dict(options)))


def count(problem: Problem | int, **options: Unpack[Options]) -> Count:
    """Counts the solutions. With `limit=2`, it asks whether there is just one."""
    problem = as_problem(problem)
    return Count._of(problem, _native.count(problem._native, dict(options)))


def solutions(problem: Problem | int, **options: Unpack[Options]) -> Generator[list[Square], None, None]:
    """The added queens of each solution, as they are found. Leaving the loop stops the search.

    If the `timeout` passes first, the loop ends in a `TimeoutError`.
    """
    listing = _native.Solutions(as_problem(problem)._native, dict(options))

    def each() -> Generator[list[Square], None, None]:
        try:
            yield from iter(listing.next, None)
        finally:
            listing.close()

    return each()


def verify(
    problem: Problem | int,
    answer: Squares | Iterable[int] | Result | str | os.PathLike[str],
    *,
    all: bool = False,
    base: Literal[0, 1] | None = None,
    layout: Literal["columns", "pairs"] | None = None,
    timeout: float | None = None,
) -> Verdict:
    """Judges an answer: the added queens, a column for each row, a `Result`, somebody's text, or the `pathlib.Path` of a file.

    A text or a file may be in any form that the command reads, and may say "impossible". One that cannot be read is
    invalid. With `all`, it must list every solution.
    """
    problem = as_problem(problem)
    options = {"all": all, "base": base, "layout": layout, "timeout": timeout}
    if isinstance(answer, Result):
        answer = answer.status if answer.added is None else answer.added
    content = answer if isinstance(answer, str | os.PathLike) else _as_text(answer, base)
    source = content.encode() if isinstance(content, str) else content
    verdict = Verdict._of(problem, _native.verify(problem._native, source, options))
    if unreadable := re.fullmatch(r"cannot be read: the answer(?::\d+)*: (.*)", verdict.reason or ""):
        if not isinstance(answer, str):
            raise ValueError(f"the answer: {unreadable[1]}")
        if os.path.isfile(answer):
            raise ValueError(f"a string is the text of an answer; to judge the file, give pathlib.Path({answer!r})")
    return verdict


def _as_text(answer: Squares | Iterable[int], base: int | None) -> str:
    """Pairs are the added queens, unless they count from 1. Any other list is read as it would be in a file."""
    text = to_json(answer)
    parts = json.loads(text)
    are_pairs = isinstance(parts, list) and all(isinstance(part, list) and len(part) == 2 for part in parts)
    return f'{{"added": {text}}}' if are_pairs and base != 1 else text


def hint(problem: Problem | int, played: Squares = (), *, next: bool = False, **options: Unpack[Options]) -> Hint:
    """The squares that are forced or dead after the `played` queens, and the steps that show it. `next` gives one step alone."""
    problem = as_problem(problem)
    return Hint._of(problem, _native.hint(problem._native, {**options, "played": json.loads(to_json(played)), "next": next}))
