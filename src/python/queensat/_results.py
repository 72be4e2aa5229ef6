"""What the jobs give. The attributes are the keys of the command's JSON, and one that does not
apply is `None`.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

from ._problem import Problem, brief
from ._types import Square, squares

R = TypeVar("R", bound="_Record")

_CONVERSIONS: dict[str, Any] = {
    **dict.fromkeys(["added", "queens", "forced", "dead", "take_back", "played", "crossed"], squares),
    "clashes": lambda clashes: [tuple(squares(pair)) for pair in clashes],
    "core": lambda keys: Problem(**keys),
    "moves": lambda moves: [(tuple(move["square"]), move["to"]) for move in moves],
    "solutions": lambda solutions: [squares(solution) for solution in solutions],
    **dict.fromkeys(
        ["steps", "argument"], lambda steps: [Step(squares(step["queens"]), squares(step["dead"]), step["reason"]) for step in steps]
    ),
}


@dataclass(frozen=True, repr=False)
class _Record:
    problem: Problem
    status: str

    @classmethod
    def _of(cls: type[R], problem: Problem, text: str) -> R:
        keys = {**json.loads(text), "json": text}
        own = {key: value for key, value in keys.items() if key in cls.__dataclass_fields__ and key != "problem"}
        return cls(problem, **{key: _CONVERSIONS[key](value) if key in _CONVERSIONS else value for key, value in own.items()})

    def __bool__(self) -> bool:
        """Whether the answer is yes. To call `unknown` false would pass a time limit off as a
        verdict.
        """
        if self.status == "unknown":
            raise ValueError("the status is unknown, which is neither true nor false; look at `.status`")
        return self.status in ("solved", "valid", "exact", "unique", "mended")

    def _shown(self) -> list[Square]:
        """The queens to draw, beside the fixed ones."""
        return []

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self)[1:])
        return f"{type(self).__name__}({', '.join(f'{key}={brief(value)}' for key, value in values if value is not None)})"

    def _repr_svg_(self) -> str | None:
        # With no queens to show, the words say more than the bare board would.
        return self.problem._native.svg(self._shown()) if self._shown() else None


@dataclass(frozen=True, repr=False)
class Result(_Record):
    """The result of `solve` or `decode`."""

    status: Literal["solved", "impossible", "unknown"]
    added: list[Square] | None = None
    engine: str | None = None
    proven: bool | None = None
    at_most: int | None = None
    at_least: int | None = None
    reason: str | None = None
    core: Problem | None = None
    core_minimal: bool | None = None
    certificate: dict[str, Any] | None = None

    def _shown(self) -> list[Square]:
        return self.added or []


@dataclass(frozen=True, repr=False)
class Count(_Record):
    """The result of `count`. Unless its status is `complete`, the count is a lower bound."""

    status: Literal["complete", "limit", "unknown"]
    count: int
    add: int | None = None
    engine: str | None = None

    def __bool__(self) -> bool:
        return self.count > 0 or super().__bool__()

    def __eq__(self, other: object) -> bool:
        """A complete count equals its number, as in `count(8) == 92`. A lower bound equals no
        number.
        """
        if isinstance(other, Count):
            return vars(self) == vars(other)
        return self.status == "complete" and self.count == other

    def __hash__(self) -> int:
        return hash(self.count)


@dataclass(frozen=True, repr=False)
class Shard(_Record):
    """One share of `solve` or `count`, for `merge`. `json` is the line that the command writes, to
    save in a file.
    """

    status: Literal["shard_done", "solved", "unknown"]
    shard: int
    of: int
    json: str
    count: int | None = None
    added: list[Square] | None = None

    def __bool__(self) -> bool:
        raise ValueError("a shard says nothing of the whole problem; give all the shards to `merge`")


@dataclass(frozen=True, repr=False)
class Verdict(_Record):
    """The result of `verify`."""

    status: Literal["valid", "invalid", "unreadable", "unknown"]
    reason: str | None = None
    clashes: list[tuple[Square, Square]] | None = None
    reading: str | None = None

    def _shown(self) -> list[Square]:
        return list({queen for pair in self.clashes or () for queen in pair})


@dataclass(frozen=True)
class Step:
    """One deduction: `queens` to place or `dead` squares to cross off, and why."""

    queens: list[Square]
    dead: list[Square]
    reason: str


@dataclass(frozen=True, repr=False)
class Hint(_Record):
    """The result of `hint`. The `forced` squares are in every solution, and the `dead` ones in
    none.
    """

    status: Literal["solved", "impossible", "unknown"]
    steps: list[Step]
    difficulty: Literal["easy", "medium", "hard"] | None = None
    forced: list[Square] | None = None
    dead: list[Square] | None = None
    take_back: list[Square] | None = None
    argument: list[Step] | None = None
    solutions: list[list[Square]] | None = None
    blamed: list[str] | None = None
    played: list[Square] | None = None
    crossed: list[Square] | None = None

    def _shown(self) -> list[Square]:
        return self.forced or []


@dataclass(frozen=True, repr=False)
class Mending(_Record):
    """The result of `mend`. Its `problem` is the mended puzzle, and each of its `moves` is a square
    with its new region.
    """

    status: Literal["unique", "mended", "unknown"]
    moves: list[tuple[Square, str]]
    difficulty: Literal["easy", "medium", "hard"] | None = None


@dataclass(frozen=True, repr=False)
class Audit(_Record):
    """The result of `audit`. `queens` is a board that the formula wrongly allows, or wrongly
    forbids.
    """

    status: Literal["exact", "too_weak", "too_strong", "unknown"]
    queens: list[Square] | None = None
    reason: str | None = None
    reading: str | None = None
    note: str | None = None

    def _shown(self) -> list[Square]:
        return [queen for queen in self.queens or () if queen not in self.problem.queens]
