"""Problems: from keywords, from files and from the generator."""

from __future__ import annotations

import json
import reprlib
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._types import Path, Square, Squares, as_list, check_shapes, squares, to_json


class Problem:
    """A board, its fixed queens, and the number of queens to add. It never changes.

    The keywords are the keys of a problem in JSON. Without `add`, the board is filled. The size is
    `n`, or `height` and `width`, or that of the `regions`. Each constraint is a mapping with
    `squares`, and a `min` or a `max`.
    """

    def __init__(
        self,
        n: int | None = None,
        *,
        queens: Squares | None = None,
        blocked: Squares | None = None,
        add: int | None = None,
        height: int | None = None,
        width: int | None = None,
        rule: Literal["queen", "touch", "torus", "walls"] | None = None,
        regions: Iterable[Iterable[int | str]] | None = None,
        stars: int | None = None,
        dominate: bool | None = None,
        may_attack: bool | None = None,
        excluded_sums: Iterable[int] | None = None,
        excluded_differences: Iterable[int] | None = None,
        constraints: Iterable[Mapping[str, Any]] | None = None,
        name: str | None = None,
    ) -> None:
        keys = {key: value for key, value in locals().items() if key != "self" and value is not None}
        if n is None and regions is None and (height is None or width is None):
            raise ValueError("expected a board size: give n, or height and width, or regions")
        shapes: set[tuple[int, int]] = set()
        self._native = _native.Problem([(key, to_json(value, shapes)) for key, value in keys.items()])
        if shapes:
            check_shapes(shapes, self.height, self.width)
        self._given: dict[str, Any] = {key: keys[key] for key in ("add", "rule") if key in keys}

    @classmethod
    def _of(cls, native: _native.Problem) -> Problem:
        problem = cls.__new__(cls)
        problem._native, problem._given = native, {}
        return problem

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The keywords that make this problem, as JSON has them."""
        return dict(json.loads(self._native.json()))

    def replace(self, **changes: Any) -> Problem:
        """The same problem with some keywords changed, as in `problem.replace(add=3)`."""
        return Problem(**{**self._keywords(), **changes})

    def _keywords(self) -> dict[str, Any]:
        """The keywords with what JSON leaves out: the names of regions, and an `add` or a rule that
        equals its default.
        """
        names = self._native.region_names()
        has_names = names != [list(row) for row in self.regions]
        return {**self._keys, **self._given, **({"regions": names} if has_names else {})}

    @property
    def name(self) -> str | None:
        return self._keys.get("name")

    @property
    def height(self) -> int:
        return int(self._keys.get("height") or self._keys["n"])

    @property
    def width(self) -> int:
        return int(self._keys.get("width") or self._keys["n"])

    @property
    def n(self) -> int:
        """The longer side."""
        return max(self.height, self.width)

    @property
    def queens(self) -> list[Square]:
        return squares(self._keys.get("queens", ()))

    @property
    def blocked(self) -> list[Square]:
        return squares(self._keys.get("blocked", ()))

    @property
    def add(self) -> int | None:
        """The number of queens to add. It is `None` for a board to dominate that leaves it open."""
        return None if "dominate" in self._keys and "add" not in self._keys else self._native.add

    @property
    def rule(self) -> str:
        return self._native.rule

    @property
    def stars(self) -> int:
        return int(self._keys.get("stars", 1))

    @property
    def regions(self) -> list[str]:
        """A string for each row, with a character for the region of each square."""
        return list(self._keys.get("regions", ()))

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Problem) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> str:
        return json.dumps({**self._keys, "stars": self.stars}, sort_keys=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_dict, (self._keywords(),)

    def __repr__(self) -> str:
        return f"Problem({', '.join(f'{key}={brief(value)}' for key, value in self._keys.items())})"

    def _repr_svg_(self) -> str:
        return self._native.svg([])


def _from_dict(keys: dict[str, Any]) -> Problem:
    return Problem(**keys)


def brief(value: object) -> str:
    """A `repr` that leaves out the end of a long list."""
    shortener = reprlib.Repr()
    shortener.maxlist, shortener.maxstring, shortener.maxother, shortener.maxlong = 20, 300, 300, 50
    return shortener.repr(value)


def as_problem(problem: Problem | int) -> Problem:
    """Every job takes a bare size for the empty board."""
    if isinstance(problem, list):
        raise TypeError("expected one problem, found a list; take one out, as in `[problem] = queensat.read(path)`")
    return problem if isinstance(problem, Problem) else Problem(problem)


def read(path: Path, *, n: int | tuple[int, int] | None = None, **options: Any) -> list[Problem]:
    """The problems of any file that the command reads, such as a screenshot, or of a puzz.link
    address.

    The options are `format` (the command's `--from`), `stars`, `queen_char`, `free_char`,
    `block_char` (a string of any number of signs) and `take_diagonals`.
    """
    return _read(path, n, options)


def parse(content: str | bytes, *, n: int | tuple[int, int] | None = None, **options: Any) -> list[Problem]:
    """Like `read`, for the content of a file."""
    return _read(content.encode() if isinstance(content, str) else content, n, options)


def _read(source: Path | bytes, n: int | tuple[int, int] | None, options: dict[str, Any]) -> list[Problem]:
    size = n if n is None or isinstance(n, tuple) else (n, n)
    flags = {**options, "from": options.get("format"), "format": None, "block_char": list(options.get("block_char") or "")}
    try:
        problems, doubts = _native.read(source, size, flags)
    except OverflowError:
        raise ValueError(f"n cannot be {n!r}") from None
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
    return [Problem._of(problem) for problem in problems]


_SEVERAL = ("n", "queens", "blocked", "diagonals", "min_free", "add", "min_region", "stars", "seed", "difficulty")
"""The keywords of `generate` that take several values."""


def generate(
    kind: Literal["completion", "blocked", "diagonals", "puzzle", "regions"],
    n: int | Iterable[int] = 8,
    *,
    count: int = 1,
    seed: int | Iterable[int] = 0,
    difficulty: str | Iterable[str] | None = None,
    **options: Any,
) -> list[Problem]:
    """Random problems: the same ones that the command makes from this seed.

    The options are the flags of `generate`, such as `queens`, `only`, `stars`, `min_region` and
    `timeout`. A number may be a `range` or a list, which gives `count` problems for each
    combination, as several grades do. If fewer problems turn up than were asked for, a warning says
    so.
    """
    numbers = {**options, "n": n, "seed": seed, "difficulty": difficulty}
    lists = {key: as_list(value) for key, value in numbers.items() if key in _SEVERAL}
    if empty := [key for key, values in lists.items() if values == [] and key != "difficulty"]:
        raise ValueError(f"{empty[0]} cannot be empty")
    problems, shortfalls = _native.generate({**options, **lists, "kind": kind, "count": count})
    for shortfall in shortfalls:
        warnings.warn(shortfall, stacklevel=2)
    return [Problem._of(problem) for problem in problems]
