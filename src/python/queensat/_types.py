"""The types that the package's functions share, and the conversion of a caller's values."""

import json
from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

Square: TypeAlias = tuple[int, int]
Squares: TypeAlias = Iterable[Iterable[int]]
"""Pairs of a row and a column. A NumPy array may also be a board of booleans, which are true on the
squares.
"""
Path: TypeAlias = str | PathLike[str]
Share: TypeAlias = str | tuple[int, int]
"""Share I of N of a job, as `"2/8"` or `(2, 8)`."""
SatFunction: TypeAlias = Callable[[list[list[int]]], Iterable[int] | Literal[False] | None]
"""A SAT solver: it takes clauses, and returns a model, or `None` or `False` if there is none."""

Engine: TypeAlias = Literal["auto", "sat", "backtrack", "search", "repair", "count"]
AtMostOne: TypeAlias = Literal["auto", "pairwise", "sequential", "commander", "product", "binary", "bimander"]
Cardinality: TypeAlias = Literal["auto", "rows", "cells"]
Counter: TypeAlias = Literal["sequential", "totalizer", "network"]


class KeywordError(TypeError, ValueError):
    """A keyword that the job has no use for, or that does not go with another."""


class Event(Protocol):
    """What cancels a job once it is set, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class Options(TypedDict, total=False):
    """The command's flags. One that has no effect on a job is an error."""

    engine: Engine | None
    amo: AtMostOne | None
    cardinality: Cardinality | None
    counter: Counter | None
    break_symmetry: bool
    exact: bool
    solver: str | None
    timeout: float | None
    jobs: int | None
    seed: int | None
    first: bool
    min: bool
    max: bool
    limit: int | None
    unique: bool
    explain: bool
    proof: Path | None
    checkpoint: Path | None
    cancel: Event | None


def to_json(value: object, shapes: set[tuple[int, int]] | None = None) -> str:
    """JSON for a value that may hold NumPy's arrays and numbers, sets and generators.

    A board of booleans becomes its true squares, and its shape is added to `shapes`.
    """

    def plain(part: Any) -> Any:
        if getattr(part, "ndim", 0) == 2 and getattr(part, "dtype", None) == "bool":
            if shapes is not None:
                shapes.add(part.shape)
            return list(zip(*part.nonzero(), strict=True))
        return part.tolist() if hasattr(part, "tolist") else list(part)

    try:
        return json.dumps(value, default=plain, ensure_ascii=False)
    except TypeError as error:
        raise ValueError(f"expected numbers, strings or lists of them: {error}") from None


def check_shapes(shapes: set[tuple[int, int]], height: int, width: int) -> None:
    """Refuses an array that stands for a board and has another shape."""
    for rows, cols in shapes - {(height, width)}:
        raise ValueError(f"expected an array for the {height}x{width} board, found one of {rows}x{cols}")


def as_list(value: Any) -> list[Any] | None:
    """For a keyword that takes one value or several."""
    if value is None:
        return None
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def squares(pairs: Iterable[list[int]]) -> list[Square]:
    return [(row, col) for row, col in pairs]
