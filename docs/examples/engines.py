"""Times the default engine beside each named one, on a seeded spread of boards and jobs.

    python docs/examples/engines.py target/release/queensat [SEED]

It lists each question on which the default takes over three times as long as the best named engine,
where that takes over 50 ms. Everybody has one thread, and all the answers must agree.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

LIMIT = 3.0
FLOOR = 0.05
ENGINES = {"solve": ["search", "sat", "repair", "backtrack"], "count": ["search", "count", "sat", "backtrack"]}

Json = dict[str, Any]


def questions(tool: str, dice: random.Random) -> Iterator[tuple[str, Json]]:
    """Each job, such as `solve --max`, with its problem."""

    def made(words: str) -> Json:
        command = [tool, "generate", *words.split(), "--seed", str(dice.randrange(10**6))]
        return dict(json.loads(subprocess.check_output(command)))

    def blocked(n: int, share: float) -> Json:
        return {"n": n, "blocked": [[row, col] for row in range(n) for col in range(n) if dice.random() < share]}

    pick = dice.randint
    for _ in range(6):
        n = pick(15, 24)
        yield "count", made(f"diagonals -n {n} --diagonals {pick(2 * n - 28, 2 * n - 24) if n < 22 else n - 2}")
        n = pick(18, 28)
        yield "count", made(f"completion -n {n} --queens {n - pick(15, 19) if n > 19 else 2}")
        n = pick(15, 26)
        yield "count", blocked(n, 1 - dice.uniform(0.9, 1.1) * (240 / n - n / 6) / n)
        yield "count", {**blocked(pick(10, 14), dice.uniform(0, 0.4)), "add": pick(5, 9)}
        yield "count", {**blocked(pick(11, 16), dice.uniform(0, 0.2)), "rule": "torus"}
        yield "count", {**blocked(pick(9, 12), dice.uniform(0, 0.3)), "rule": "touch"}
        yield "count", {**blocked(pick(7, 9), dice.uniform(0.1, 0.3)), "rule": "walls", "add": pick(6, 10)}
        n = pick(20, 26)
        yield "solve", made(f"diagonals -n {n} --diagonals {n - pick(1, 3)}")
        yield "solve", made(f"blocked -n {pick(40, 56)}")
        n = pick(100, 400)
        yield "solve", made(f"completion -n {n} --queens {int(n * dice.uniform(0.5, 0.85))}")
        yield "solve", {**blocked(pick(13, 25) | 1, dice.uniform(0.1, 0.5)), "rule": "torus"}
        yield "solve", {**blocked(pick(12, 20), dice.uniform(0, 0.3)), "stars": pick(2, 3)}
        yield "solve --max", {**blocked(pick(9, 14), dice.uniform(0.1, 0.4)), "rule": "walls"}
        yield "solve --first", blocked(pick(20, 30), dice.uniform(0, 0.5))
        yield "solve --min", {**blocked(pick(8, 11), dice.uniform(0, 0.2)), "dominate": True}


def ask(tool: str, job: str, problem: Json, engine: str, limit: float) -> tuple[float, Any]:
    """The time and the verdict. Without a verdict, the time is the limit."""
    flags = ["--engine", engine, "--jobs", "1", "--timeout", str(limit), "--format", "json"]
    start = time.perf_counter()
    run = subprocess.run([tool, *job.split(), "-", *flags], input=json.dumps(problem), text=True, capture_output=True)
    seconds = time.perf_counter() - start
    result = json.loads(run.stdout or "{}")
    if run.returncode > 1 or result.get("proven") is False:
        return limit, None
    return seconds, (result["status"], result.get("count"), len(result.get("added", [])))


def main() -> None:
    tool = sys.argv[1]
    dice = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 0)
    ratios = []
    for job, problem in questions(tool, dice):
        best, winner, verdict = LIMIT, "", None
        for engine in ENGINES[job.split()[0]]:
            seconds, found = ask(tool, job, problem, engine, best)
            if found and seconds < best:
                best, winner, verdict = seconds, engine, found
        if verdict is None or best <= FLOOR:
            continue

        seconds, found = ask(tool, job, problem, "auto", 10 * best)
        assert found in (None, verdict), (job, problem)
        ratios.append(seconds / best)
        if ratios[-1] > 3:
            print(f"{ratios[-1]:.1f} times {winner}, which took {best:.2f} s: {job} {json.dumps(problem)}")
    ratios.sort()
    print(f"{len(ratios)} questions; the median ratio is {ratios[len(ratios) // 2]:.2f} and the worst {ratios[-1]:.2f}")


if __name__ == "__main__":
    main()
