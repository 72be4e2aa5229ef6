"""Formulas for other solvers, the audit of somebody else's formula, and comparisons."""

from __future__ import annotations

import collections
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

from . import _native
from ._problem import Problem, as_problem
from ._results import Audit, Result
from ._types import AtMostOne, Cardinality, Counter, Engine, Event, Options, Path, SatFunction, Square, as_list, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Formula:
    """The exact CNF of a problem, from `encode`. Its first variables are the free squares, in
    reading order.
    """

    def __init__(self, problem: Problem | int, **options: Unpack[Options]) -> None:
        self.problem = as_problem(problem)
        self._options: Options = {**options, "cancel": None}
        self._native = _native.Formula(self.problem._native, dict(options))
        self.variables, self._clause_count = self._native.size()

    @cached_property
    def clauses(self) -> list[list[int]]:
        """Each clause as DIMACS literals, which is the form that PySAT takes."""
        return self._native.clauses()

    @cached_property
    def squares(self) -> dict[Square, int]:
        """The variable of each free square."""
        return {square: variable for variable, square in enumerate(self._native.squares(), 1)}

    def variable(self, row: int, col: int) -> int:
        """The variable that is true if a queen is added on this square."""
        if (row, col) not in self.squares:
            raise ValueError(f"square {row},{col} is not free, so it has no variable")
        return self.squares[row, col]

    def decode(self, model: Iterable[int] | None) -> list[Square]:
        """The added queens of a solver's model. One that is no solution raises `ValueError`, with
        the reason.
        """
        if model is None:
            raise ValueError("there is no model to decode: the solver found none")
        try:
            return self._native.decode(list(model))
        except (TypeError, OverflowError) as error:
            raise ValueError(f"expected a model as a list of literals: {error}") from None

    def write(self, path: Path) -> None:
        """Writes the formula as DIMACS, with the comments that `decode` needs."""
        self._native.write(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return _formula, (self.problem, self._options)

    def __repr__(self) -> str:
        return f"<Formula of {self.variables} variables and {self._clause_count} clauses>"


def _formula(problem: Problem, options: Options) -> Formula:
    return Formula(problem, **options)


def encode(problem: Problem | int, **options: Unpack[Options]) -> Formula:
    """The formula of a problem. The options `amo`, `cardinality`, `counter`, `break_symmetry` and
    `seed` shape it.
    """
    return Formula(problem, **options)


def decode(dump: Path, output: str | os.PathLike[str]) -> Result:
    """The checked result for the file of `Formula.write`. `output` is what a solver printed, or the
    `pathlib.Path` of it.
    """
    problem, result = _native.decode(dump, output.encode() if isinstance(output, str) else output)
    return Result._of(Problem._of(problem), result)


def audit(
    problem: Problem | int,
    formula: Formula | Iterable[Iterable[int]] | Path,
    *,
    map: Mapping[int, Square] | Path | None = None,
    timeout: float | None = 60,
    cancel: Event | None = None,
) -> Audit:
    """Says whether a formula is exactly the problem. It is a list of clauses, a PySAT `CNF`, or a
    DIMACS file.

    Square `(row, col)` is variable `row * width + col + 1`, or as another usual numbering has it,
    unless `map` gives the square of each variable.
    """
    problem = as_problem(problem)
    if isinstance(formula, Formula):
        map = map or {variable: square for square, variable in formula.squares.items()}
        formula = formula.clauses
    source = formula if isinstance(formula, str | os.PathLike) else _dimacs(formula)
    numbering = to_json({str(key): square for key, square in map.items()}).encode() if isinstance(map, Mapping) else map
    options = {"timeout": math.inf if timeout is None else timeout, "cancel": cancel}
    return Audit._of(problem, _native.audit(problem._native, source, numbering, options))


def _dimacs(formula: Iterable[Iterable[int]]) -> bytes:
    clauses = json.loads(to_json(formula))
    if not all(isinstance(clause, list) and all(isinstance(literal, int) and literal for literal in clause) for clause in clauses):
        raise ValueError("expected each clause as a list of whole numbers other than 0")
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = (" ".join(str(literal) for literal in [*clause, 0]) for clause in clauses)
    return "\n".join([f"p cnf {variables} {len(clauses)}", *lines]).encode()


def compare(
    problems: Problem | int | Iterable[Problem | int],
    *,
    engine: Engine | Literal["narrowed"] | Iterable[Engine | Literal["narrowed"]] | None = None,
    solver: str | SatFunction | Iterable[str | SatFunction] | Mapping[str, SatFunction] | None = None,
    amo: AtMostOne | Iterable[AtMostOne] | None = None,
    cardinality: Cardinality | Iterable[Cardinality] | None = None,
    counter: Counter | Iterable[Counter] | None = None,
    break_symmetry: bool | Iterable[bool] | None = None,
    seed: int | Iterable[int] | None = None,
    by: Literal["n", "queens", "blocked", "diagonals", "add"] | None = None,
    parallel: int | None = None,
    count: bool = False,
    repeat: int = 1,
    timeout: float | None = None,
    jobs: int | None = None,
    cancel: Event | None = None,
) -> list[dict[str, Any]]:
    """Races engines and encodings, and gives a row for each run, as `pandas.DataFrame` takes them.

    Each SAT solver runs with every combination of the encodings. With no `engine`, the backtracker
    runs too. Contestants that disagree raise `RuntimeError`. Problems with the same name, or the
    same size and no name, also get their index. With `by`, the rows are those of the summary.

    A `solver` is a command, or a function that takes clauses and returns a model, or `None` if
    there is none. A mapping gives names to functions.
    """
    commands, functions = _solvers(solver)
    lineup = {"engine": engine, "solver": commands, "amo": amo, "cardinality": cardinality, "counter": counter}
    lists = {key: as_list(value) for key, value in {**lineup, "break_symmetry": break_symmetry, "seed": seed}.items()}
    options: dict[str, Any] = {**lists, "by": by, "parallel": parallel, "count": count, "repeat": repeat}
    options |= {"timeout": timeout, "jobs": jobs, "cancel": cancel}
    batch = [as_problem(each) for each in as_list(problems) or ()]
    names = [_name(problem) for problem in batch]
    uses = collections.Counter(names)
    labels = [name if uses[name] == 1 else f"{name} #{index}" for index, name in enumerate(names)]
    named = [(label, problem._native) for label, problem in zip(labels, batch, strict=True)]
    rows, failures = _native.compare(named, functions, options)
    if failures:
        warnings.warn(f"{len(failures)} of the runs failed; the first is {failures[0]}", stacklevel=2)
    return list(json.loads(rows))


def _solvers(solver: object) -> tuple[list[str], list[tuple[str, SatFunction]]]:
    """The commands among the solvers, and the functions with their names."""
    if isinstance(solver, Mapping):
        named = [(str(name), function) for name, function in solver.items()]
        commands = []
    else:
        solvers = as_list(solver) or []
        named = [(getattr(each, "__name__", type(each).__name__), each) for each in solvers if callable(each)]
        commands = [each for each in solvers if not callable(each)]
    names = [name for name, _ in named]
    for name, function in named:
        if not callable(function):
            raise ValueError(f"solver {name} cannot be {function!r}: a mapping holds functions")
        if names.count(name) > 1 or name in (*commands, *get_args(Engine), "narrowed"):
            raise ValueError(f"the name {name} is taken: give the functions their names, as in solver={{'mine': function}}")
    return commands, named


def _name(problem: Problem) -> str:
    return problem.name or (f"n={problem.n}" if problem.height == problem.width else f"{problem.height}x{problem.width}")
