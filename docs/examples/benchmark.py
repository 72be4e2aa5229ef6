"""Times queensat beside two general solvers, and prints the tables of docs/benchmarks.md.

    pip install . ortools python-sat
    python docs/examples/benchmark.py

Every contestant has one thread. A peer is timed from the moment that its model is built, and
queensat for the whole call. A problem that a contestant has not decided after LIMIT seconds counts
as that long.
"""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

import queensat
from queensat import Problem, generate

LIMIT = 10


class Bound(NamedTuple):
    """Between `least` and `most` of these variables are true."""

    variables: list[int]
    least: int
    most: int


class Timing(NamedTuple):
    solutions: int | None
    seconds: float


def model(problem: Problem) -> tuple[int, list[Bound]]:
    """The usual statement of a problem, with a variable from 1 up for each square that could get a
    queen.
    """
    n, keys, fixed = problem.n, problem.to_dict(), problem.queens
    closed, sums, differences = set(problem.blocked), keys.get("excluded_sums", ()), keys.get("excluded_differences", ())
    taken = {line for row, col in fixed for line in enumerate([row, col, row + col, row - col])}
    taken |= {(2, number) for number in sums} | {(3, number) for number in differences}
    free = [(r, c) for r, c in product(range(n), repeat=2) if (r, c) not in closed and taken.isdisjoint(enumerate([r, c, r + c, r - c]))]
    everything, add = list(range(1, len(free) + 1)), problem.add or 0
    groups: dict[tuple[object, ...], list[int]] = defaultdict(list)
    regions = problem.regions
    for variable, (r, c) in enumerate(free, 1):
        blocks = [("block", r - up, c - left) for up in (0, 1) for left in (0, 1)]
        others = [("region", regions[r][c]), *blocks] if regions else [("sum", r + c), ("difference", r - c)]
        for key in [("row", r), ("column", c), *others]:
            groups[key].append(variable)
    if keys.get("dominate"):
        covers = ({*groups["row", r], *groups["column", c], *groups["sum", r + c], *groups["difference", r - c]} for r, c in free)
        return len(free), [*(Bound(sorted(cover), 1, len(cover)) for cover in covers), Bound(everything, 0, add)]
    is_full = add + len(fixed) == n * problem.stars
    spanning = {kind: sum(key[0] == kind for key in groups) for kind in ("row", "column", "region")}
    bounds = [
        Bound(own, problem.stars * is_full, problem.stars) if key[0] in spanning else Bound(own, 0, 1) for key, own in groups.items()
    ]
    # The total is redundant on a full board, unless some row or column has no square.
    is_implied = is_full and min(spanning["row"], spanning["column"]) * problem.stars == add
    return len(free), bounds if is_implied else [*bounds, Bound(everything, add, add)]


def cp_sat(problem: Problem, wanted: int) -> Timing:
    (count, bounds), statement = model(problem), cp_model.CpModel()
    queens = [statement.new_bool_var("") for _ in range(count)]
    for variables, least, most in bounds:
        statement.add_linear_constraint(sum(queens[variable - 1] for variable in variables), least, most)
    solver, found, start = cp_model.CpSolver(), 0, time.perf_counter()
    solver.parameters.num_workers = 1
    while found < wanted and solver.solve(statement) == cp_model.OPTIMAL:
        statement.add_bool_or([~queen for queen in queens if solver.value(queen)])
        found += 1
    return Timing(found, time.perf_counter() - start)


def cadical(problem: Problem, wanted: int) -> Timing:
    (count, bounds), solver = model(problem), Solver(name="cadical195")
    top = count
    for variables, least, most in bounds:
        if most == 1:
            solver.append_formula([[-a, -b] for a, b in combinations(variables, 2)])
        for encode, bound, is_needed in (CardEnc.atmost, most, 1 < most < len(variables)), (CardEnc.atleast, least, least > 0):
            if is_needed:
                counter = encode(variables, bound, top_id=top, encoding=EncType.seqcounter)
                solver.append_formula(counter.clauses)
                top = max(top, counter.nv)
    found, start = 0, time.perf_counter()
    while found < wanted and solver.solve():
        solver.add_clause([-literal for literal in solver.get_model()[:count] if literal > 0])
        found += 1
    return Timing(found, time.perf_counter() - start)


def ours(problem: Problem, wanted: int, **options: Any) -> Timing:
    start = time.perf_counter()
    if wanted == 1:
        found = int(queensat.solve(problem, jobs=1, **options).status == "solved")
    else:
        found = queensat.count(problem, limit=wanted, jobs=1, **options).count
    return Timing(found, time.perf_counter() - start)


def within_limit(contestant: Callable[[Problem, int], Timing], problems: list[Problem], wanted: int) -> list[Timing]:
    """Runs a contestant in a process of its own, which is replaced when it has to be killed."""
    timings: list[Timing] = []
    while len(timings) < len(problems):
        with multiprocessing.Pool(1) as pool:
            try:
                for problem in problems[len(timings) :]:
                    timings.append(pool.apply_async(contestant, (problem, wanted)).get(LIMIT))
            except multiprocessing.TimeoutError:
                timings.append(Timing(None, LIMIT))
    return timings


def race(title: str, problems: list[Problem], wanted: int = 1) -> None:
    """Prints a row of the table. Each contestant looks for `wanted` solutions of each problem."""
    contestants: list[Callable[[Problem, int], Timing]] = [ours, partial(ours, engine="sat"), cadical, cp_sat]
    results = [within_limit(contestant, problems, wanted) for contestant in contestants]
    if any(len({timing.solutions for timing in row} - {None}) > 1 for row in zip(*results, strict=True)):
        raise SystemExit(f"{title}: the contestants disagree")
    totals = [sum(timing.seconds for timing in timings) for timings in results]
    undecided = [sum(timing.solutions is None for timing in timings) for timings in results]
    factors = [float(f"{total / totals[0]:.2g}") for total in totals]
    ratios = [f"{factor:,g}x" + f" ({left} open)" * bool(left) for factor, left in zip(factors, undecided, strict=True)]
    print(f"| {title} | {len(problems)} | {totals[0]:.2g} s | {' | '.join(ratios[1:])} |", flush=True)


def alone(title: str, job: Callable[[], object]) -> None:
    start = time.perf_counter()
    job()
    print(f"| {title} | {time.perf_counter() - start:.2g} s |", flush=True)


def main() -> None:
    print("| Problems | How many | queensat, in total | `--engine sat` | CaDiCaL | CP-SAT |\n|---|---|---|---|---|---|")
    race("Add 14 queens to 10, at n=50", generate("completion", 50, queens=10, add=14, count=10))
    race("Complete a half-filled board, at n=200", generate("completion", 200, count=5))
    race("Blocked squares, at n=44", generate("blocked", 44, blocked=1620, count=10))
    race("Excluded diagonals, at n=18", generate("diagonals", 18, diagonals=16, count=10))
    race("Is a region puzzle unique? n=10", generate("regions", 10, count=50), wanted=2)
    race("Is a three-star puzzle unique? n=14", generate("regions", 14, stars=3, count=10), wanted=2)
    race("Can 4 queens dominate? n=10", [Problem(10, dominate=True, may_attack=True, add=4)])

    print("\n| Job, on one thread | Time |\n|---|---|")
    large, formula = generate("completion", 10**6, queens=10**5)[0], queensat.encode(30)
    alone("Complete 100,000 fixed queens at n=1,000,000", lambda: queensat.solve(large, jobs=1))
    for n in 16, 17, 18:
        alone(f"Count the solutions at n={n}", partial(queensat.count, n, jobs=1))
    alone("Count them at n=13 under the rule touch", lambda: queensat.count(Problem(13, rule="touch"), jobs=1))
    alone("Solve the exact formula at n=100, with varisat", lambda: queensat.solve(100, exact=True))
    alone("Audit that formula at n=30", lambda: queensat.audit(30, formula))
    alone("Make 100 region puzzles at n=10", lambda: generate("regions", 10, count=100, jobs=1))
    alone("Make 10 three-star puzzles at n=14", lambda: generate("regions", 14, stars=3, count=10, jobs=1))
    alone("1,000 calls of `solve` at n=8, from Python", lambda: [queensat.solve(8) for _ in range(1000)])


if __name__ == "__main__":
    main()
