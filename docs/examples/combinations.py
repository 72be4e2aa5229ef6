"""Races queensat against CP-SAT on random questions that combine rules, constraints and jobs.

    pip install ortools
    python docs/examples/combinations.py target/release/queensat [COUNT [SEED]]

Everybody has one thread and LIMIT seconds, and all the answers must agree. queensat is timed as a
whole process, and CP-SAT from the moment that its model is built. CP-SAT gets the better of its
default and `linearization_level=2`. A question is lost if queensat takes longer than both CP-SAT and
50 ms.
"""

import json
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

LIMIT = 3.0
FLOOR = 0.05

Json = dict[str, Any]
Square = tuple[int, int]
Timed = tuple[float, str | None]
"""The seconds, and the number of queens or "impossible". It is `None` if the time ran out."""


def side_constraints(kind: str, n: int, dice: random.Random) -> list[Json]:
    squares = list(product(range(n), repeat=2))
    size = dice.randint(max(2, n // 8), max(3, n // 3))

    def zone() -> list[Square]:
        top, left = dice.randint(0, n - size), dice.randint(0, n - size)
        return list(product(range(top, top + size), range(left, left + size)))

    if kind == "colour":
        bound = dice.randint(1, n // 2)
        bounds = dice.choice([{"max": bound}, {"min": n - bound}, {"min": bound, "max": bound}])
        return [{"squares": [square for square in squares if sum(square) % 2 == 0], **bounds}]
    if kind == "scattered":
        return [{"squares": dice.sample(squares, n), "min": 1, "max": dice.randint(1, 2)} for _ in range(dice.randint(2, n))]
    choices = {"limits": [{"max": 1}, {"max": 2}], "demands": [{"min": 1}], "zones": [{"max": 1}, {"min": 1}, {"min": 1, "max": 2}]}
    return [{"squares": zone(), **dice.choice(choices[kind])} for _ in range(dice.randint(n // 3, n))]


def question(dice: random.Random) -> tuple[str, str, Json]:
    """A name, a job and a problem."""
    variant = dice.choice(["apart", "apart", "apart", "stars", "dominate", "dominate may_attack", "may_attack"])
    rule = "touch" if variant == "stars" else dice.choice(["queen", "queen", "walls", "touch", "torus"])
    share = dice.uniform(0.2, 0.5) if rule == "walls" else dice.choice([0, 0, 0.3, 0.6, 0.85])
    is_open_cover = "dominate" in variant and rule != "walls" and share < 0.8
    n = dice.randint(7, 12) if is_open_cover else dice.randint(10, 20 if rule == "walls" else 36)
    blocked = [square for square in product(range(n), repeat=2) if dice.random() < share]
    problem: Json = {"n": n, "rule": rule, "blocked": blocked}
    if variant == "stars":
        problem["stars"] = dice.randint(2, max(2, n // 4 + 1))
    problem |= {flag: True for flag in ("dominate", "may_attack") if flag in variant}

    kinds = ["colour", "scattered", "limits", "demands", "zones"]
    kind = dice.choice(kinds if variant in ("apart", "may_attack") else [*kinds, "", "", ""])
    if kind:
        problem["constraints"] = side_constraints(kind, n, dice)
    has_demand = "dominate" in variant or kind in ("scattered", "demands", "zones")
    job = dice.choice(["", "--max", "--min" if has_demand else ""])
    if not job and (rule == "walls" or variant not in ("apart", "stars")):
        problem["add"] = dice.randint(n // 2, 2 * n if rule == "walls" else n)
    return f"{variant}, {rule}, {kind or 'no constraints'}, {share:.0%} blocked, n={n}", job, problem


def lines(problem: Json) -> list[list[Square]]:
    """The sets of squares that all attack each other. With stars, they are just the blocks."""
    n, rule = problem["n"], problem.get("rule", "touch" if "stars" in problem else "queen")
    blocked = {(row, col) for row, col in problem.get("blocked", [])}
    found = defaultdict(list)
    walls: dict[tuple[int, int], int] = defaultdict(int)
    for row, col in product(range(n), repeat=2):
        keys = [row, col, (row + col) % n, (row - col) % n] if rule == "torus" else [row, col, row + col, row - col]
        for line in enumerate(keys[: 0 if "stars" in problem else 2 if rule == "touch" else 4]):
            walls[line] += rule == "walls" and (row, col) in blocked
            found["line", line[0], line[1], walls[line]].append((row, col))
        for top, left in product((row - 1, row), (col - 1, col)) if rule == "touch" else ():
            found["block", top, left, 0].append((row, col))
    return [[square for square in line if square not in blocked] for line in found.values()]


def ask_cp_sat(job: str, problem: Json) -> Timed:
    n, stars = problem["n"], problem.get("stars", 1)
    model = cp_model.CpModel()
    blocked = {(row, col) for row, col in problem.get("blocked", [])}
    queens = {square: model.new_bool_var("") for square in product(range(n), range(n)) if square not in blocked}
    reach = defaultdict(set)
    for line in lines(problem):
        if not problem.get("may_attack"):
            model.add_at_most_one(queens[square] for square in line)
        for square in line:
            reach[square].update(line)
    for square in queens if problem.get("dominate") else ():
        model.add_bool_or(queens[other] for other in sorted(reach[square]))
    for axis, number in product((0, 1), range(n)) if stars > 1 else ():
        model.add(sum(queen for square, queen in queens.items() if square[axis] == number) <= stars)
    for side in problem.get("constraints", []):
        held = cp_model.LinearExpr.sum([queens[row, col] for row, col in side["squares"] if (row, col) in queens])
        model.add_linear_constraint(held, side.get("min", 0), side.get("max", n * n))

    total = cp_model.LinearExpr.sum(list(queens.values()))
    if job:
        (model.maximize if job == "--max" else model.minimize)(total)
    else:
        model.add(total == problem.get("add", n * stars))

    best: Timed = LIMIT, None
    for level in 2, 1:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = level
        solver.parameters.max_time_in_seconds = best[0]
        status = solver.solve(model)
        if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and solver.wall_time < best[0]:
            best = solver.wall_time, str(solver.value(total)) if status == cp_model.OPTIMAL else "impossible"
    return best


def ask_queensat(tool: str, job: str, problem: Json) -> Timed:
    command = [tool, "solve", "-", *job.split(), "--jobs", "1", "--timeout", str(LIMIT), "--format", "json"]
    start = time.perf_counter()
    run = subprocess.run(command, input=json.dumps(problem), text=True, capture_output=True)
    seconds = time.perf_counter() - start
    assert run.returncode in (0, 1, 3), run.stderr
    result = json.loads(run.stdout)
    if result["status"] == "unknown" or result.get("proven") is False:
        return LIMIT, None
    return seconds, str(len(result["added"])) if result["status"] == "solved" else "impossible"


def questions(count: int, seed: int) -> Iterator[tuple[str, str, Json]]:
    return (question(random.Random(f"{seed} {number}")) for number in range(count))


def main() -> None:
    tool = sys.argv[1]
    count, seed = map(int, [*sys.argv[2:], *["200", "0"][len(sys.argv) - 2 :]])
    rows = []
    for number, (name, job, problem) in enumerate(questions(count, seed)):
        own, peer = ask_queensat(tool, job, problem), ask_cp_sat(job, problem)
        assert None in (own[1], peer[1]) or own[1] == peer[1], (number, own, peer)
        rows.append((own, peer))
        if own[0] > max(peer[0], FLOOR):
            print(f"lost {number}: solve {job} ({name}): {own[0]:.2f} s against {peer[0]:.2f} s", flush=True)
    for name, column in zip(("queensat", "CP-SAT"), zip(*rows, strict=True), strict=True):
        still_open = sum(answer is None for _, answer in column)
        print(f"{name}: {sum(seconds for seconds, _ in column):.1f} s in all, with {still_open} of {count} open")


if __name__ == "__main__":
    main()
