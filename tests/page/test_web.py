"""Uses the web page in two browsers, from a `file:` address. QUEENSAT_PAGE names the page and QUEENSAT the
command, and `.ci/run` sets both.
"""

import base64
import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from browser import DOWN, LIFT, PRESS, RIGHT

PAGE = Path(os.environ["QUEENSAT_PAGE"]).resolve()
SCREENSHOT = Path(__file__).parents[2] / "docs" / "screenshot.png"
NAME = "<img src=x onerror=alert(1)>"
PROBLEM, SHEET, GAME = "#problem .square", "#sheet .square", "#board .square"

GIVE = """
const [how, name, content] = arguments;
const data = new DataTransfer();
if (name) data.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name));
else data.setData("text/plain", content);
const picker = document.querySelector("#file");
if (how === "change") picker.files = data.files;
const event = Object.assign(new Event(how, { bubbles: true, cancelable: true }), { clipboardData: data, dataTransfer: data });
(how === "change" ? picker : document.body).dispatchEvent(event);
"""


def queensat(command, text=""):
    return subprocess.run([os.environ["QUEENSAT"], *command.split()], input=text, text=True, capture_output=True, check=False).stdout


class Web:
    def __init__(self, browser):
        self.browser = browser

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def visit(self, link=""):
        self.send("go", url="about:blank")
        self.send("go", url=f"{PAGE.as_uri()}#{link}")
        self.run("window.errors = []; onerror = onunhandledrejection = (error) => errors.push(`${error.reason ?? error}`)")
        # The formula moves whatever is below it.
        self.wait("#size", ".")

    def wait(self, selector, pattern, what="textContent"):
        deadline = time.monotonic() + 20
        while not (found := re.search(pattern, str(self.all(selector, what)[0]))):
            assert time.monotonic() < deadline, (self.all(selector, what), self.all("#error"))
            time.sleep(0.02)
        return found.string

    def press(self, selector, index=0):
        self.run("document.querySelectorAll(arguments[0])[arguments[1]].scrollIntoView({block: 'center'})", selector, index)
        self.click(selector, index)

    def fill(self, field, value):
        script = "const field = document.querySelector(arguments[0]); field.value = arguments[1]"
        self.run(f"{script}; for (const kind of ['input', 'change']) field.dispatchEvent(new Event(kind))", field, value)

    def give(self, how, content, name=None):
        self.run(GIVE, how, name, base64.b64encode(content).decode() if name else content)

    def having(self, squares, sign):
        return [at for at, own in enumerate(self.all(squares, "dataset.sign")) if own == sign]

    def regions(self):
        return re.search("regions=([^&]*)", self.run("return location.hash"))[1].split("/")


@pytest.fixture
def web(browser):
    web = Web(browser)
    web.visit()
    web.run("localStorage.clear()")
    web.visit()
    yield web
    assert not browser.run("return window.errors") and not browser.all("img")


def test_the_page_is_small_and_may_fetch_nothing():
    assert PAGE.stat().st_size <= 4_000_000 and "default-src 'none'" in PAGE.read_text()


def test_the_first_example_of_the_readme(web):
    web.visit("view=sat&n=50&queens=3,5+20,41&add=14")
    web.wait("#size", "to add 14 queens")
    web.press("#solve")
    web.wait("#outcome", "^solved: added 14 queens")
    queens = [divmod(at, 50) for sign in ("queen", "fixed") for at in web.having(PROBLEM, sign)]
    for line in (lambda r, c: r, lambda r, c: c, lambda r, c: r + c, lambda r, c: r - c):
        assert len({line(*queen) for queen in queens}) == 16


def test_a_board_becomes_the_formula_of_the_command_and_a_link(web):
    web.press("#to-sat")
    web.fill("#n", "6")
    web.press(PROBLEM, 1)
    web.press("[value=blocked]")
    web.press(PROBLEM, 30)
    web.fill("#add", "3")
    web.fill("#amo", "pairwise")
    flags = "-n 6 --queen 0,1 --block 5,0 --add 3 --amo pairwise"
    text = queensat(f"encode {flags} --format text")
    web.wait("#size", re.match(r"# (\d+ variables and \d+ clauses)", text)[1])

    web.visit(web.run("return location.hash")[1:])
    web.wait("#size", "to add 3 queens")
    assert (web.having(PROBLEM, "fixed"), web.having(PROBLEM, "excluded")) == ([1], [30])
    web.mouse(web.point(PROBLEM, 16))
    web.wait("#parts button", "row 2")
    assert web.all("#parts button")[0] == "at most one queen in row 2" and len(web.all("#problem .named")) == 4
    for index in range(len(web.all("#parts button"))):
        web.press("#parts button", index)
        heading, *lines = web.all("#clauses")[0].split("\n")
        assert "\n".join([heading.rpartition(":")[0], *lines, ""]) in text
    assert "exactly 3" in heading
    web.keep("sat.png")


def test_no_solution_has_a_reason(web):
    web.visit("view=sat&n=6&queens=0,0&blocked=5,4")
    web.press("#solve")
    assert "core" in web.wait("#outcome", "^impossible") and web.all("#problem .ringed", "ariaLabel") == ["square 0,0, fixed queen"]


def test_the_formula_is_saved_and_a_model_is_checked(web):
    web.visit("view=sat&n=4")
    web.wait("#size", "16 variables")
    web.run("URL.createObjectURL = (blob) => blob.text().then((text) => (document.body.dataset.saved = text)) && '#'")
    web.run("HTMLAnchorElement.prototype.click = function () { document.body.dataset.name = this.download }")
    web.press("#save")
    assert web.wait("body", "p cnf", "dataset.saved") == queensat("encode -n 4") and web.all("body", "dataset.name") == ["queens.cnf"]

    web.fill("#output", "s SATISFIABLE\nv 2 8 9 15 0")
    web.press("#decode")
    web.wait("#outcome", "^solved")
    assert web.having(PROBLEM, "queen") == [1, 7, 8, 14]
    web.fill("#output", "s SATISFIABLE\nv 1 2 9 15 0")
    web.press("#decode")
    web.wait("#error", "attack each other")
    assert not web.having(PROBLEM, "queen")


def test_a_claim_that_there_is_no_solution_is_checked(web):
    for n, place, words in [(4, "#error", "but varisat finds one"), (3, "#outcome", "^impossible: 3 queens cannot")]:
        web.visit(f"view=sat&n={n}")
        web.fill("#output", "s UNSATISFIABLE")
        web.press("#decode")
        web.wait(place, words)
        assert web.all("#why", "hidden") == [n == 4]


def test_the_race_and_the_steps_of_the_backtracker(web):
    web.visit("view=sat&n=4")
    web.press("#race")
    assert re.search("varisat: solved .* backtracker: solved .* 8 times", web.wait("#results", "backtracker").replace(".b", ". b"))
    web.press("#watch")
    web.wait("#outcome", "^Step")
    web.fill("#step", "0")
    positions = []
    for _ in range(8):
        web.press("#step-on")
        positions.append(web.having(PROBLEM, "queen"))
    assert positions == [[0], [0, 6], [0, 7], [0, 7, 9], [1], [1, 7], [1, 7, 8], [1, 7, 8, 14]]
    assert "That is a solution" in web.all("#outcome")[0]
    web.fill("#step", "5")
    assert "take back 0,0 and 1,3 and 2,1" in web.all("#outcome")[0]

    web.fill("#n", "3")
    web.press("#watch")
    web.wait("#outcome", "there is no solution")


def test_long_work_shows_and_can_be_stopped(web):
    web.visit("view=sat&n=60")
    web.press("#race")
    web.wait("#doing", "Racing, ")
    web.click("#stop")
    web.wait("#busy", "True", "hidden")
    assert not web.all("#results li")
    web.fill("#n", "8")
    web.press("#solve")
    web.wait("#outcome", "^solved")


def test_bad_input_gets_the_message_of_the_library(web):
    for link, message in [
        ("n=1000000", "a side of up to 64"),
        ("n=8&queens=0,0+1,1", "attack each other"),
        ("n=8&queens=9,9", "off the 8x8 board"),
        ("n=8&add=-1", "expected"),
        (f"n=8&blocked={NAME}", "expected"),
    ]:
        web.visit(f"view=sat&{link}")
        web.wait("#size", message)
    web.press("#to-puzzle")
    web.give("drop", SCREENSHOT.read_bytes()[:500], name=NAME)
    assert NAME in web.wait("#error", "cannot be decoded")
    web.give("paste", '{"n": 5000000}')
    web.wait("#error", "a side of up to 64")
    web.give("paste", '{"n": 8}')
    web.wait("#error", "have regions")


def test_a_failed_worker_loses_nothing(web):
    web.give("paste", "AABB\nAABB\nCCDD\nCCDD")
    web.wait("#survey", "2 solutions")
    web.run("const send = Worker.prototype.postMessage; Worker.prototype.postMessage = function () {"
            "Worker.prototype.postMessage = send; send.call(this, {program: 'damaged'}) }")
    web.press("#mend")
    web.wait("#error", "the solver has failed")
    assert web.regions() == ["AABB", "AABB", "CCDD", "CCDD"]
    web.press("#mend")
    web.wait("#survey", "One solution")


@pytest.mark.parametrize("how", ["drop", "paste", "change"])
def test_a_screenshot_gives_the_result_of_the_command(web, how):
    result = json.loads(queensat(f"solve {SCREENSHOT} --format json"))
    web.give(how, SCREENSHOT.read_bytes(), name="shot.png")
    web.wait("#survey", "One solution; the computed grade")
    web.press("#reveal")
    assert web.regions() == result["regions"] and web.having(SHEET, "queen") == [8 * row + col for row, col in result["added"]]
    web.keep("puzzle.png")


def test_a_game_with_the_hints_of_the_library(web):
    web.press("#to-typing")
    web.fill("#typed", queensat("generate regions -n 9 --difficulty hard --seed 3 --format url"))
    web.press("#read")
    web.wait("#survey", "hard")
    web.press("#play-it")
    web.wait("#play", "False", "hidden")
    web.click(GAME, 40, button=2)
    web.type("h")
    assert "the purple region (A)" in web.wait("#message", "the queen on R5C5")
    web.keep("play.png")
    for _ in range(200):
        if web.all("#hint") == ["Hint"] and "Solved" not in web.all("#message")[0]:
            web.type("h")
            web.wait("#hint", "^(?!Hint)")
        web.type("h")
        if "Solved" in web.all("#message")[0]:
            break
    assert len(web.having(GAME, "queen")) == 9 and "Solved" in web.all("#message")[0]

    web.visit(web.run("return location.hash")[1:])
    web.wait("#message", "Solved")


def test_a_game_that_comes_with_its_puzzle_goes_on(web):
    web.give("paste", "AABB\nACCB\nACDD\nCCDD\n\n..Q.\n....\n....\nx...")
    web.wait("#survey", "One solution")
    web.press("#to-play")
    web.wait("#message", "3 queens to place")
    assert (web.having(GAME, "queen"), web.having(GAME, "cross")) == ([2], [12])
    web.click(GAME, 4, button=2)
    web.press("#to-puzzle")
    web.press("#to-play")
    web.wait("#play", "False", "hidden")
    assert web.having(GAME, "queen") == [2, 4]


def test_a_game_leads_to_its_solution_and_back_returns(web):
    web.give("paste", "AABB\nACCB\nACDD\nCCDD")
    web.wait("#survey", "One solution")
    web.press("#play-it")
    web.wait("#play", "False", "hidden")
    web.click(GAME, 4)
    web.press(".to-solution")
    assert len(web.having(SHEET, "queen")) == 4
    web.send("back")
    web.wait("#play", "False", "hidden")
    assert web.having(GAME, "cross") == [4]
    web.send("back")
    web.wait("#puzzle", "False", "hidden")
    assert web.all("#unpaint", "disabled") == [True]


def test_painting_has_a_live_count_and_can_be_mended(web):
    web.press("#to-making")
    web.fill("#side", "5")
    web.press("#blank")
    web.wait("#survey", "^14 solutions")
    web.click(SHEET, 5)
    assert web.regions()[1] == "BBBBB"

    web.press("#paints button", 0)
    web.run("scrollTo(0, 0)")
    web.touch([web.point(SHEET, 5), PRESS, web.point(SHEET, 6), web.point(SHEET, 8), LIFT])
    assert web.regions()[:2] == ["AAAAA", "AAAAB"]
    web.wait("#survey", f"^{queensat('count -', '/'.join(web.regions())).strip()} solutions")
    web.run("document.querySelector('#sheet .square').focus()")
    web.type(DOWN + RIGHT * 4 + " ")
    web.wait("#survey", "has 4 regions, and needs 5: paint some squares with B")
    web.press("#unpaint")
    web.wait("#survey", r"^\d+ solutions")

    web.press("#mend")
    web.wait("#survey", "One solution")
    assert web.all("#sheet .ringed") and queensat("count -", "/".join(web.regions())) == "1\n"
    mended = web.regions()
    web.visit()
    web.wait("#survey", "One solution")
    assert web.regions() == mended


def test_a_new_puzzle_has_its_size_and_grade(web):
    web.press("#to-making")
    web.fill("#side", "7")
    web.fill("#grade", "hard")
    web.press("#make")
    web.wait("#name", "hard")
    assert len(web.all(GAME)) == 49 and json.loads(queensat("hint - --format json", "/".join(web.regions())))["difficulty"] == "hard"


@pytest.mark.parametrize("view", ["puzzle", "play", "sat"])
def test_a_phone_in_the_dark(web, view, tmp_path):
    regions = queensat("generate regions -n 9 --format regions").strip().replace("\n", "/")
    phone = tmp_path / "phone.html"
    (tmp_path / "queensat.html").write_bytes(PAGE.read_bytes())
    address = f"queensat.html#view={view}&regions={regions}"
    phone.write_text(f'<body style="margin: 0"><iframe src="{address}" width="375" height="553"></iframe>')
    web.open(phone)
    web.send("frame", id=0)
    web.wait(*{"puzzle": ("#survey", "One"), "play": ("#message", "Place"), "sat": ("#size", "variables")}[view])
    light = web.run("return getComputedStyle(document.body).backgroundColor")
    web.run("document.querySelector('#theme').click()")
    assert web.run("return getComputedStyle(document.body).backgroundColor") != light
    assert web.run("return document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    web.send("frame", id=None)
    web.keep(f"phone-{view}.png")
