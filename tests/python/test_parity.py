"""The command and the package give the same result for every job."""

import json
import re
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import queensat
from queensat import Problem
from queensat._types import Options

PROBLEMS = [
    Problem(8, queens=[(4, 1), (3, 3)]),
    Problem(3),
    Problem(5, rule="torus"),
    Problem(regions=["AABB", "ACCB", "ACDD", "CCDD"]),
    Problem(8, stars=2),
    Problem(4, dominate=True, add=3),
    Problem(6, constraints=[{"squares": [(0, 1), (0, 2)], "min": 1}]),
]
each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=repr)


def command(*words, problem=None, **options):
    """What the command prints, with each option as a flag."""
    flags = ["--" + key.replace("_", "-") + ("" if value is True else f"={value}") for key, value in options.items()]
    program = Path(sys.executable).with_name("queensat")
    text = json.dumps(problem.to_dict()) if problem else ""
    run = subprocess.run([program, *map(str, words), *flags], input=text, text=True, capture_output=True)
    assert run.stdout, run.stderr
    return run.stdout


def results(*words, **options):
    return [json.loads(line) for line in command(*words, format="json", **options).splitlines()]


def assert_same(result, printed, *keys):
    assert json.loads(json.dumps({key: getattr(result, key) for key in keys})) == {key: printed.get(key) for key in keys}


@each_problem
@pytest.mark.parametrize("options", [{"seed": 3}, {"first": True}, {"max": True}, {"min": True}, {"amo": "product"}], ids=str)
def test_solve(problem, options):
    [printed] = results("solve", "-", problem=problem, jobs=1, **options)
    assert_same(queensat.solve(problem, jobs=1, **options), printed, "status", "added", "engine", "proven", "at_most", "at_least")


@each_problem
@pytest.mark.parametrize("options", [{}, {"unique": True}, {"limit": 1}, {"max": True}, {"engine": "sat"}], ids=str)
def test_count_and_list(problem, options):
    [printed] = results("count", "-", problem=problem, jobs=1, **options)
    assert_same(queensat.count(problem, jobs=1, **options), printed, "status", "count", "engine")
    lines = command("list", "-", problem=problem, jobs=1, **options, format="json") if printed["count"] else ""
    listed = [line["added"] for line in map(json.loads, lines.splitlines()) if "added" in line]
    assert json.loads(json.dumps(list(queensat.solutions(problem, jobs=1, **options)))) == listed


@each_problem
@pytest.mark.parametrize("job", ["solve", "count"])
def test_shards_of_both_clients_merge(problem, job, tmp_path):
    run = getattr(queensat, job)
    own = run(problem, shard=(1, 2), jobs=1)
    assert json.loads(own.json) == results(job, "-", problem=problem, shard="1/2", jobs=1)[0]
    (tmp_path / "1.json").write_text(own.json)
    (tmp_path / "2.json").write_text(command(job, "-", problem=problem, shard="2/2"))
    merged = queensat.merge([own, tmp_path / "2.json"])
    [printed] = results("merge", tmp_path / "1.json", tmp_path / "2.json")
    assert_same(merged, printed, "status", "count" if job == "count" else "added")
    assert merged.status == run(problem).status


@each_problem
def test_hint(problem):
    [printed] = results("hint", "-", problem=problem)
    hint = queensat.hint(problem)
    assert_same(hint, printed, "status", "forced", "dead", "difficulty")
    assert len(hint.steps or []) == len(printed.get("steps", []))


@each_problem
@pytest.mark.parametrize("answer", ["impossible", "(0,0) (1,1)", "2 4 1 3", "time is up"])
def test_verify(problem, answer, tmp_path):
    (tmp_path / "answer.txt").write_text(answer)
    [printed] = results("verify", "-", "--answers", tmp_path / "answer.txt", problem=problem)
    assert_same(queensat.verify(problem, tmp_path / "answer.txt"), printed, "status", "reason")


@each_problem
def test_encode_decode_and_audit(problem, tmp_path):
    dump = tmp_path / "formula.cnf"
    queensat.encode(problem, amo="binary").write(dump)
    assert dump.read_text() == command("encode", "-", problem=problem, amo="binary")
    (tmp_path / "log").write_text("s UNKNOWN\n")
    assert_same(queensat.decode(dump, tmp_path / "log"), results("decode", dump, tmp_path / "log")[0], "status", "engine")
    [printed] = results("audit", "-", "--formulas", dump, problem=problem)
    assert_same(queensat.audit(problem, dump), printed, "status", "reason")


@each_problem
def test_compare(problem):
    keys = "contestant", "status", "variables", "clauses", "learned", "nodes"
    printed = [row for row in results("compare", "-", problem=problem, engine="sat,search", jobs=1) if "problem" in row]
    own = queensat.compare(problem, engine=["sat", "search"], jobs=1)
    assert len(own) == 2
    assert [[row.get(key) for key in keys] for row in own] == [[row.get(key) for key in keys] for row in printed]


@pytest.mark.parametrize("kind", ["completion", "blocked", "diagonals", "puzzle", "regions"])
def test_generate(kind):
    assert queensat.generate(kind, 9, count=3, seed=1) == queensat.parse(command("generate", kind, "-n", 9, count=3, seed=1))


def test_the_typed_keywords_are_the_flags_that_the_jobs_take(tmp_path):
    jobs = {"solve": queensat.solve, "count": queensat.count, "list": queensat.solutions, "hint": queensat.hint}
    helps = "".join(command(job, "--help") for job in jobs)
    keywords = {flag.replace("-", "_") for flag in re.findall(r"^ +(?:-\w, )?--([\w-]+)", helps, re.MULTILINE)}

    def is_taken(job, keyword):
        try:
            job(1, **{keyword: tmp_path / "no" / "such"})
        except TypeError as error:
            return "has no use" not in str(error)
        except (ValueError, OSError, RuntimeError):
            pass
        return True

    taken = {keyword for keyword in keywords if any(is_taken(job, keyword) for job in jobs.values())}
    assert taken - {"shard", "next"} == set(typing.get_type_hints(Options)) - {"cancel"}
