"""Solve, list, count and judge queens problems.

>>> import queensat
>>> problem = queensat.Problem(8, queens=[(4, 1), (3, 3)])
>>> queensat.count(problem).count
2

A square is `(row, col)`, counted from 0, with row 0 at the top. A problem's keywords are its JSON
keys, and a job's keywords are the command's flags. Bad input raises `ValueError`.
"""

from ._jobs import count, hint, mend, merge, solutions, solve, verify
from ._native import VERSION as _VERSION
from ._problem import Problem, generate, parse, read
from ._results import Audit, Count, Hint, Mending, Result, Shard, Step, Verdict
from ._sat import Formula, audit, compare, decode, encode

__version__ = _VERSION
__all__ = [
    "Audit",
    "Count",
    "Formula",
    "Hint",
    "Mending",
    "Problem",
    "Result",
    "Shard",
    "Step",
    "Verdict",
    "audit",
    "compare",
    "count",
    "decode",
    "encode",
    "generate",
    "hint",
    "mend",
    "merge",
    "parse",
    "read",
    "solutions",
    "solve",
    "verify",
]
