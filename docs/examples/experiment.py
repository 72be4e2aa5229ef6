"""Which at-most-one encoding suits which solver? An experiment from end to end.

    pip install . python-sat pandas
    python docs/examples/experiment.py

It makes random problems, solves each encoding of them with varisat and with PySAT's CaDiCaL, and
checks every answer.
"""

import time
from typing import Any, Final

import pandas
from pysat.solvers import Solver

import queensat

ENCODINGS: Final = ("pairwise", "sequential", "product", "binary")


def with_cadical(problem: queensat.Problem, formula: queensat.Formula) -> dict[str, Any]:
    """One row in the form that `queensat.compare` gives."""
    with Solver(name="cadical153", bootstrap_with=formula.clauses) as solver:
        start = time.perf_counter()
        is_solved = solver.solve()
        seconds = time.perf_counter() - start
        if is_solved:
            # This raises ValueError unless the model is a solution.
            formula.decode(solver.get_model())
    status = "solved" if is_solved else "impossible"
    return {"problem": problem.name, "status": status, "clauses": len(formula.clauses), "solve_seconds": seconds}


def main() -> None:
    problems = queensat.generate("completion", 30, queens=16, count=10, seed=1)
    rows = queensat.compare(problems, engine="sat", amo=ENCODINGS, timeout=10)
    for problem in problems:
        for amo in ENCODINGS:
            rows.append({**with_cadical(problem, queensat.encode(problem, amo=amo)), "contestant": f"cadical/{amo}"})

    table = pandas.DataFrame(rows)
    decided = table[table.status != "timeout"]
    if decided.groupby("problem").status.nunique().max() > 1:
        raise SystemExit("the solvers disagree")
    print(decided.drop_duplicates("problem").status.value_counts(), end="\n\n")
    print(table.groupby("contestant")[["clauses", "solve_seconds"]].mean())


if __name__ == "__main__":
    main()
