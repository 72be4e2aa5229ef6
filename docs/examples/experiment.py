"""Which at-most-one encoding suits which solver? An experiment from end to end.

    pip install . python-sat pandas
    python docs/examples/experiment.py

It makes random problems, and solves each encoding of them with varisat and with PySAT's CaDiCaL.
`compare` checks every model, and raises an error if the verdicts differ.
"""

import pandas
from pysat.solvers import Solver

import queensat


def cadical(clauses: list[list[int]]) -> list[int] | None:
    with Solver(name="cadical153", bootstrap_with=clauses) as solver:
        return list(solver.get_model()) if solver.solve() else None


def main() -> None:
    problems = queensat.generate("completion", 30, queens=range(12, 21, 4), count=10, seed=1)
    rows = queensat.compare(problems, engine="sat", solver=cadical, amo=["pairwise", "sequential", "product", "binary"])
    table = pandas.DataFrame(rows)
    print(table.drop_duplicates("problem").groupby("queens").status.value_counts(), end="\n\n")
    print(table.groupby("contestant")[["clauses", "solve_seconds"]].mean())


if __name__ == "__main__":
    main()
