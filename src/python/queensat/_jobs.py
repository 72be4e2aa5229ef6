"""Solving, listing, counting, judging and hints. Each releases the GIL, and Ctrl-C or `cancel`
stops it.
"""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._problem import Problem, as_problem
from ._results import Count, Hint, Mending, Result, Shard, Verdict
from ._types import Event, Options, Path, Share, Square, Squares, as_list, check_shapes, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(problem: Problem | int, *, shard: None = None, **options: Unpack[Options]) -> Result: ...
@overload
def solve(problem: Problem | int, *, shard: Share, **options: Unpack[Options]) -> Shard: ...
def solve(problem: Problem | int, *, shard: Share | None = None, **options: Unpack[Options]) -> Result | Shard:
    """Adds the queens. An impossible problem and a time limit are results, and not exceptions."""
    problem = as_problem(problem)
    text = _native.solve(problem._native, {**options, "shard": _fraction(shard)})
    return Result._of(problem, text) if shard is None else Shard._of(problem, text)


@overload
def count(problem: Problem | int, *, shard: None = None, **options: Unpack[Options]) -> Count: ...
@overload
def count(problem: Problem | int, *, shard: Share, **options: Unpack[Options]) -> Shard: ...
def count(problem: Problem | int, *, shard: Share | None = None, **options: Unpack[Options]) -> Count | Shard:
    """Counts the solutions. With `limit=2`, it asks whether there is just one."""
    problem = as_problem(problem)
    text = _native.count(problem._native, {**options, "shard": _fraction(shard)})
    return Count._of(problem, text) if shard is None else Shard._of(problem, text)


def _fraction(shard: Share | None) -> str | None:
    return "/".join(map(str, shard)) if isinstance(shard, tuple) else shard


def merge(shards: Iterable[Shard | Path]) -> Result | Count:
    """The answer of all the shards of one run. Each is a `Shard`, or the path of a file that holds
    some.
    """
    problem, text = _native.merge([shard.json.encode() if isinstance(shard, Shard) else shard for shard in as_list(shards) or ()])
    kind = Count if "count" in json.loads(text) else Result
    return kind._of(Problem._of(problem), text)


def solutions(problem: Problem | int, *, shard: Share | None = None, **options: Unpack[Options]) -> Generator[list[Square], None, None]:
    """The added queens of each solution, as they are found. Leaving the loop stops the search.

    If the `timeout` passes first, the loop ends in a `TimeoutError`. With a `shard`, it gives just
    that share of the solutions.
    """
    listing = _native.Solutions(as_problem(problem)._native, {**options, "shard": _fraction(shard)})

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
    last: bool = False,
    full: bool = False,
    base: Literal[0, 1] | None = None,
    layout: Literal["columns", "pairs"] | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Verdict:
    """Judges an answer: its queens, a column for each row, a `Result`, somebody's text, or the
    `pathlib.Path` of a file.

    A text or a file may be in any form that the command reads, and may say "impossible". One whose
    meaning is not certain is unreadable. With `all`, it must list every solution, and with `last`
    only its final answer counts.
    """
    problem = as_problem(problem)
    is_text = isinstance(answer, str | os.PathLike)
    options = {"all": all, "last": last, "full": full, "base": base, "layout": layout, "timeout": timeout, "cancel": cancel}
    content = answer if isinstance(answer, str | os.PathLike) else _as_text(answer, problem, are_several=all, base=base)
    source = content.encode() if isinstance(content, str) else content
    verdict = Verdict._of(problem, _native.verify(problem._native, source, is_text, options))
    if verdict.status == "unreadable" and not is_text:
        raise ValueError(verdict.reason)
    if verdict.status == "unreadable" and isinstance(answer, str) and os.path.isfile(answer):
        raise ValueError(f"a string is the text of an answer; to judge the file, give pathlib.Path({answer!r})")
    return verdict


def _as_text(answer: Squares | Iterable[int] | Result, problem: Problem, *, are_several: bool, base: int | None) -> str:
    """Pairs are squares, which count from 0 unless `base` is 1. Any other list is read as it would
    be in a file.
    """
    if isinstance(answer, Result):
        claims = ("status", "added", "proven", "at_most", "at_least")
        return to_json({key: getattr(answer, key) for key in claims})

    shape: tuple[int, ...] = getattr(answer, "shape", ())
    if len(shape) > 2 + are_several:
        raise ValueError(f"expected an array of squares, of columns or for the board, found one of {len(shape)} dimensions")
    if len(shape) == 2 and shape[1] not in (2, problem.stars) and not are_several:
        check_shapes({(shape[0], shape[1])}, problem.height, problem.width)

    parts = _plain(answer, problem)
    if not isinstance(parts, list):
        raise ValueError(f"the answer: expected squares or columns, found {parts!r}")
    if are_several or base == 1 or not all(isinstance(part, list) and len(part) == 2 for part in parts):
        return json.dumps(parts)
    fixed = set(problem.queens)
    added = []
    for part in parts:
        # A fixed queen that is listed twice is a fault, so only the first is taken out.
        if all(isinstance(number, int) for number in part) and tuple(part) in fixed:
            fixed.remove((part[0], part[1]))
        else:
            added.append(part)
    return json.dumps({"added": added})


def _plain(squares: object, problem: Problem) -> Any:
    """Squares as lists of numbers. A board of booleans must have the shape of the problem."""
    shapes: set[tuple[int, int]] = set()
    plain = json.loads(to_json(squares, shapes))
    if shapes:
        check_shapes(shapes, problem.height, problem.width)
    return plain


def hint(problem: Problem | int, played: Squares = (), *, next: bool = False, **options: Unpack[Options]) -> Hint:
    """The squares that are forced or dead after the `played` queens, and the steps that show it.
    `next` gives one step alone. The marks of a screenshot count as played.
    """
    problem = as_problem(problem)
    queens = _plain(played, problem)
    if not all(isinstance(queen, list) and [type(number) for number in queen] == [int, int] and min(queen) >= 0 for queen in queens):
        raise ValueError(f"played cannot be {played!r}: expected pairs of a row and a column")
    return Hint._of(problem, _native.hint(problem._native, queens, {**options, "next": next}))


def mend(problem: Problem, **options: Unpack[Options]) -> Mending:
    """Moves few squares of a region puzzle across its borders, until it has exactly one solution."""
    mended, result = _native.mend(as_problem(problem)._native, dict(options))
    return Mending._of(Problem._of(mended), result)
