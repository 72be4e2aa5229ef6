"""The installed Python package. `.ci/run` builds its wheel and runs this."""

import json
import pickle
import re
import runpy
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, permutations
from pathlib import Path

import numpy
import pandas
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import queensat
from queensat import Problem

ROOT = Path(__file__).parents[2]
NAUCK = Problem(8, queens=[(4, 1), (3, 3)])
PROBLEMS = [
    NAUCK,
    Problem(3),
    Problem(height=3, width=5, add=2, excluded_sums=[2]),
    Problem(5, rule="torus"),
    Problem(4, rule="walls", blocked=[(1, 1)], add=4),
    Problem(regions=["AABB", "ACCB", "ACDD", "CCDD"]),
    Problem(8, stars=2),
    Problem(4, dominate=True, may_attack=True, add=2),
    Problem(6, constraints=[{"squares": [(0, 1), (0, 2)], "min": 1}], name="side"),
]


def command(words, text=""):
    return subprocess.run([Path(sys.executable).with_name("queensat"), *words.split()], input=text, text=True, capture_output=True)


def threads():
    return len(list(Path("/proc/self/task").iterdir()))


def test_the_solutions_are_those_of_brute_force():
    boards = (list(enumerate(cols)) for cols in permutations(range(7)))
    expected = [board for board in boards if all(len({row + sign * col for row, col in board}) == 7 for sign in (1, -1))]
    assert sorted(queensat.solutions(7)) == expected
    assert queensat.solve(7, first=True).added == expected[0]
    assert (queensat.count(7, unique=True).count, queensat.count(7, limit=2).status) == (6, "limit")


@pytest.mark.parametrize("problem", PROBLEMS, ids=repr)
def test_every_job_agrees_with_pysat_and_the_command(problem):
    formula, models = queensat.encode(problem, amo="product"), []
    with Solver(name="minisat22", bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            models.append(formula.decode(solver.get_model()))
            solver.add_clause([-formula.variable(*queen) for queen in models[-1]])
    assert sorted(queensat.solutions(problem)) == sorted(models)
    assert queensat.count(problem).count == len(models) == int(command("count -", json.dumps(problem.to_dict())).stdout)
    assert all(queensat.verify(problem, added).status == "valid" for added in models)
    assert queensat.solve(problem).added in (models or [None])
    assert queensat.hint(problem).forced == sorted(set.intersection(*map(set, models or [[]])))
    assert queensat.audit(problem, formula).status == "exact"
    assert {row["count"] for row in queensat.compare(problem, count=True)} == {len(models)}
    for thing in problem, queensat.solve(problem), queensat.hint(problem):
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_problems_are_values():
    mask = numpy.zeros((8, 8), bool)
    mask[[4, 3], [1, 3]] = True
    for queens in numpy.array([[4, 1], [3, 3]]), mask, {(3, 3), (4, 1)}, zip([4, 3], [1, 3], strict=True):
        assert {Problem(numpy.int64(8), queens=queens, add=6, rule="queen")} == {NAUCK}
    assert eval(repr(NAUCK)) == NAUCK != NAUCK.replace(add=2)
    assert (NAUCK.n, NAUCK.queens, NAUCK.add, NAUCK.rule) == (8, [(3, 3), (4, 1)], 6, "queen")
    assert Problem(regions=numpy.array([[0, 0, 1, 1], [0, 2, 2, 1], [0, 2, 3, 3], [2, 2, 3, 3]])).regions[1] == "0221"


def test_results_show_themselves():
    result = queensat.solve(4, first=True, engine="backtrack")
    assert repr(result) == "Result(status='solved', added=[(0, 1), (1, 3), (2, 0), (3, 2)], engine='backtrack')"
    assert result._repr_svg_().startswith("<svg") and result._repr_svg_() != Problem(4)._repr_svg_()
    assert len(repr(queensat.solve(10_000))) < 500 and "<b>" not in Problem(4, name="<b>")._repr_svg_()
    assert queensat.count(Problem(100_000, add=2)).count == 100_000 * 99_999 * 99_998 * 299_999 // 6


def test_the_options_of_solve(tmp_path):
    assert queensat.solve(3, max=True).at_most == 2
    assert queensat.solve(Problem(6, dominate=True), min=True).at_least == 4
    assert queensat.count(Problem(5, dominate=True, may_attack=True), min=True).count == 186
    why = queensat.solve(Problem(6, queens=[(0, 0)], blocked=[(5, 4)]), explain=True, proof=tmp_path / "six.pbp")
    assert (why.status, why.core) == ("impossible", Problem(6, queens=[(0, 0)])) and (tmp_path / "six.pbp").stat().st_size
    assert queensat.count(30, timeout=0.05).status == "unknown"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Problem(8, queens=[(0, 0), (1, 1)]), "^queens 0,0 and 1,1 attack"),
        (lambda: Problem(-1), "board size"),
        (lambda: Problem(10**30), "board size"),
        (lambda: Problem(), "board size"),
        (lambda: Problem(8, queens=[(0.5, 1)]), "expected"),
        (lambda: Problem(8, queens=object()), "expected"),
        (lambda: queensat.solve(8, amo="best"), "pairwise"),
        (lambda: queensat.solve(8, jobs=-1), "jobs cannot be -1"),
        (lambda: queensat.solve(8, timeout=float("nan")), "timeout"),
        (lambda: queensat.solve(8, limit=2), "limit has no use"),
        (lambda: queensat.solutions(8, first=True), "first has no use"),
        (lambda: queensat.encode(8, min=True), "min has no use"),
        (lambda: queensat.encode(3000), "too large"),
        (lambda: queensat.encode(4).decode([1, 2, 3, 4]), "attack"),
        (lambda: queensat.encode(NAUCK).variable(4, 1), "not free"),
        (lambda: queensat.verify(4, [(0, 1.5)]), "^the answer: expected"),
        (lambda: queensat.hint(8, [(9, 9)]), "off the"),
        (lambda: queensat.generate("regions", 99), "limit"),
        (lambda: queensat.parse("no board"), "expected"),
        (lambda: queensat.read("no such file"), "cannot read"),
        (lambda: queensat.audit(4, [[1, 0, 2]]), "other than 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_keyword_with_no_use_is_refused():
    with pytest.raises(TypeError, match="time_out"):
        queensat.solve(8, time_out=1)
    with pytest.raises(TypeError, match="queens"):
        queensat.generate("regions", queens=3)


def test_verify_reads_what_people_hand_in(tmp_path):
    (tmp_path / "ann.txt").write_text("2 4 1 3")
    assert queensat.verify(4, tmp_path / "ann.txt").status == queensat.verify(3, "impossible").status == "valid"
    assert queensat.verify(4, [(0, 0), (1, 1), (2, 3), (3, 2)]).clashes[0] == ((0, 0), (1, 1))
    answers = [(0, 1)], [(0, 1), (1, 3), (2, 0), (9, 9)], "impossible", '{"added":'
    assert [queensat.verify(4, answer).status for answer in answers] == ["invalid"] * 3 + ["unreadable"]
    assert queensat.verify(4, "2 4 1 3", all=True).status == "invalid"


def test_verify_judges_all_that_is_claimed():
    whole = [*NAUCK.queens, *queensat.solve(NAUCK).added]
    assert queensat.verify(NAUCK, whole).status == "valid"
    assert queensat.verify(NAUCK, [*whole, NAUCK.queens[0]]).status == "invalid"
    assert [queensat.verify(n, [], all=True).status for n in (3, 4)] == ["valid", "invalid"]
    assert queensat.verify(6, list(queensat.solutions(6)), all=True).status == "valid"
    assert queensat.verify(3, queensat.solve(3, max=True)).status == "valid"
    assert [queensat.verify(3, text).status for text in ("", "Timeout: no solution found yet")] == ["unreadable"] * 2
    assert queensat.verify(4, "I try (0,0).\nAnswer: 2 4 1 3", last=True).status == "valid"


def test_a_lower_bound_equals_no_number():
    assert queensat.count(8, limit=1) != 1
    assert queensat.count(NAUCK, limit=3) == 2


def test_a_copy_keeps_what_was_given():
    assert Problem(4, add=4).replace(n=6).add == 4
    assert pickle.loads(pickle.dumps(Problem(2, rule="queen"))).replace(regions=["AB", "AB"]).rule == "queen"
    [puzzle] = queensat.parse("red,red,blue,blue\nred,gold,gold,blue\nred,gold,tan,tan\ngold,gold,tan,tan")
    for copy in (pickle.loads(pickle.dumps(puzzle)), puzzle.replace(name=None)):
        assert copy == puzzle
        assert "region red" in queensat.verify(copy, [(0, 1), (2, 0), (1, 3), (3, 2)]).reason


def test_an_array_of_the_wrong_shape_is_refused():
    small = numpy.eye(3, dtype=bool)
    for call in (
        lambda: Problem(8, blocked=small),
        lambda: queensat.verify(8, small),
        lambda: queensat.verify(8, numpy.eye(3, dtype=int)),
        lambda: queensat.verify(8, numpy.zeros((2, 2, 2))),
        lambda: queensat.hint(8, small),
    ):
        with pytest.raises(ValueError, match="expected an array"):
            call()


def test_verify_takes_what_a_program_has_at_hand(tmp_path):
    columns = [0, 4, 7, 5, 2, 6, 1, 3]
    board = numpy.eye(8, dtype=int)[columns]
    for answer in columns, numpy.array(columns), board, board.tolist(), board.astype(bool), queensat.solve(8):
        assert queensat.verify(8, answer).status == "valid"
    assert queensat.verify(4, [(1, 2), (2, 4), (3, 1), (4, 3)], base=1).status == "valid"
    assert queensat.verify(8, range(8)).status == "invalid"
    assert queensat.verify(3, queensat.solve(3)).status == "valid"
    (tmp_path / "ann.txt").write_text("2 4 1 3")
    with pytest.raises(ValueError, match="pathlib.Path"):
        queensat.verify(4, str(tmp_path / "ann.txt"))
    with pytest.raises(ValueError, match="the answer: "):
        queensat.verify(4, None)


def test_a_result_is_true_only_if_it_says_yes():
    assert all([queensat.solve(4), queensat.count(4), queensat.verify(4, "2 4 1 3"), queensat.audit(4, queensat.encode(4))])
    assert not any([queensat.solve(3), queensat.count(3), queensat.verify(4, "1 2 3 4"), queensat.hint(3)])
    assert queensat.count(8) == 92 != queensat.count(7) == queensat.count(7)
    with pytest.raises(ValueError, match="neither"):
        bool(queensat.solve(42, first=True, timeout=0.01))


def test_a_mistake_names_its_keyword():
    with pytest.raises(ValueError, match=r"^queens: .* like queens=\[\(4, 1\)"):
        queensat.Problem(8, queens=(4, 1), add=2)
    with pytest.raises(ValueError, match="^n: .* height=6"):
        queensat.Problem("6x9")
    with pytest.raises(TypeError, match="one problem"):
        queensat.solve([NAUCK])


def test_compare_tells_problems_of_one_size_apart():
    rows = queensat.compare([queensat.Problem(6, add=2), queensat.Problem(6, add=5), 7], engine="sat")
    assert [row["problem"] for row in rows] == ["n=6 #0", "n=6 #1", "n=7"]


def minisat(clauses):
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        return solver.solve() and solver.get_model()


def test_a_function_races_as_a_solver():
    problems = queensat.generate("completion", range(7, 9), queens=[2, 3], count=5)
    assert problems[-5:] == queensat.generate("completion", 8, queens=3, count=5)
    entries = queensat.compare(problems, engine="backtrack", solver=minisat, by="queens", parallel=2)
    assert [(entry["n"], entry["queens"], entry["contestant"]) for entry in entries[:2]] == [(7, 2, "backtrack"), (7, 2, "minisat")]
    assert sum(entry["solved"] for entry in entries[1::2]) == sum(bool(queensat.solve(problem)) for problem in problems)
    rows = queensat.compare(6, engine="backtrack", solver={"mine": minisat}, amo=["binary", "product"], count=True)
    assert [(row["contestant"], row["count"]) for row in rows] == [("backtrack", 4), ("mine/binary", 4), ("mine/product", 4)]


def test_the_answers_of_a_function_are_checked():
    with pytest.warns(UserWarning, match="wrong on n=4"):
        rows = queensat.compare(4, engine="sat", solver={"wrong": lambda _: [1, 2, 3, 4]})
    assert [row["status"] for row in rows] == ["solved", "error"]
    with pytest.raises(RuntimeError, match="<lambda> says impossible"):
        queensat.compare(4, solver=lambda _: None)
    with pytest.raises(ZeroDivisionError):
        queensat.compare(4, solver=lambda _: 1 / 0)
    for solver, message in (lambda _: True, "must return a model"), ([minisat, minisat], "is taken"), ({"sat": minisat}, "is taken"):
        with pytest.raises(ValueError, match=message):
            queensat.compare(4, solver=solver)
    rows = queensat.compare(4, engine="sat", solver=lambda _: time.sleep(0.4), timeout=0.2)
    assert rows[1]["status"] == "timeout"


def test_mending():
    broken = Problem(regions=["AABB", "AABB", "CCDD", "CCDD"])
    assert len(queensat.hint(broken).solutions) == 2
    mending = queensat.mend(broken)
    [((row, col), region)] = mending.moves
    assert mending and mending.problem.regions[row][col] == region != broken.regions[row][col]
    assert queensat.count(mending.problem) == 1 and queensat.mend(mending.problem).status == "unique"


def test_generating_and_reading(tmp_path):
    (tmp_path / "made.jsonl").write_text(command("generate blocked -n 9 --count 3 --seed 1").stdout)
    assert queensat.generate("blocked", 9, count=3, seed=1) == queensat.read(tmp_path / "made.jsonl")
    book = queensat.generate("regions", 7, difficulty=["easy", "hard"], min_region=2)
    assert [queensat.hint(puzzle).difficulty for puzzle in book] == ["easy", "hard"]
    assert len(queensat.hint(book[0], next=True).steps) == 1
    with pytest.warns(UserWarning, match="of the 50"):
        queensat.generate("puzzle", 6, count=50, distinct=True)
    assert queensat.parse("4,1\n3,3", n=8, format="csv") == [NAUCK]


def test_formulas_of_ones_own(tmp_path):
    formula = queensat.encode(5, amo="pairwise")
    assert queensat.audit(5, CNF(from_clauses=formula.clauses)).status == "exact"
    assert queensat.audit(5, [clause for clause in formula.clauses if len(clause) == 2]).status == "too_weak"
    assert (0, 0) in queensat.audit(5, [*formula.clauses, [-1]]).queens
    formula.write(tmp_path / "five.cnf")
    assert CNF(from_file=tmp_path / "five.cnf").clauses == pickle.loads(pickle.dumps(formula)).clauses
    model = " ".join(str(formula.variable(*queen)) for queen in queensat.solve(5).added)
    assert queensat.decode(tmp_path / "five.cnf", f"s SATISFIABLE\nv {model} 0").added == queensat.solve(5).added


def test_a_comparison_is_a_table():
    table = pandas.DataFrame(queensat.compare(range(8, 10), engine="sat", amo=["pairwise", "binary"], seed=[1, 2]))
    assert table.groupby("contestant").clauses.min().to_dict() == {"sat/binary": 728, "sat/pairwise": 744}
    assert len(table) == 8 and table.seconds.notna().all()


def test_a_list_is_lazy_and_leaves_no_thread():
    before = threads()
    listing = queensat.solutions(40)
    assert len(list(islice(listing, 1000))) == 1000 and threads() > before
    del listing
    queensat.solutions(40)
    while threads() > before:
        pass
    with pytest.raises(TimeoutError):
        sum(1 for _ in queensat.solutions(40, timeout=0.05))


ENDLESS = {
    "solve": lambda: queensat.solve(Problem(40, dominate=True), min=True),
    "count": lambda: queensat.count(26),
    "solutions": lambda: list(queensat.solutions(Problem(30, dominate=True, may_attack=True, add=15))),
    "generate": lambda: queensat.generate("regions", 20, count=10**6),
    "compare": lambda: queensat.compare(60, engine="backtrack"),
}


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_a_job_that_has_released_the_gil(job):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[job]()


def test_shares_of_a_list_and_a_proof_in_parts(tmp_path):
    shares = [queens for share in (1, 2) for queens in queensat.solutions(8, shard=(share, 2))]
    assert sorted(shares) == sorted(queensat.solutions(8))
    assert queensat.count(6, proof=tmp_path) == 4
    assert len(list(tmp_path.glob("*.drat"))) == len(list(tmp_path.glob("*.cnf"))) > 0


def test_an_event_cancels_a_job_in_another_thread():
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        counting = pool.submit(queensat.count, 26, cancel=stop)
        solving = pool.submit(queensat.solve, Problem(35, dominate=True, may_attack=True, add=18), cancel=stop)
        listing = pool.submit(list, queensat.solutions(Problem(35, dominate=True, may_attack=True, add=18), cancel=stop))
        threading.Timer(0.2, stop.set).start()
        assert counting.result().status == solving.result().status == "unknown"
        assert isinstance(listing.exception(), TimeoutError)


EXITS = {
    "a daemon thread is at work": """
for job in queensat.count, lambda n: sum(1 for _ in queensat.solutions(n)):
    threading.Thread(target=job, args=[26], daemon=True).start()
time.sleep(0.2)
""",
    "a child closes its parent's list": """
listing = queensat.solutions(30)
next(listing)
if child := os.fork():
    assert os.waitpid(child, 0)[1] == 0 and next(listing)
listing.close()
""",
}


@pytest.mark.parametrize("case", EXITS)
def test_python_ends_quietly(case):
    program = "import os, queensat, threading, time" + EXITS[case]
    run = subprocess.run([sys.executable, "-W", "ignore", "-c", program], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, "")


def test_the_command():
    assert [command(words).returncode for words in ("solve -n 8", "solve -n 3", "solve -n x", "--help")] == [0, 1, 2, 0]


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/python.md"])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "screenshot.png").write_bytes((ROOT / "docs/screenshot.png").read_bytes())
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_experiment(capsys):
    runpy.run_path(str(ROOT / "docs/examples/experiment.py"), run_name="__main__")
    assert "cadical/binary" in capsys.readouterr().out
