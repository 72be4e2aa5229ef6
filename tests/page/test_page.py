"""Plays the page in two browsers, from a `file:` address. QUEENSAT names the command, and `.ci/run`
sets it.
"""

import base64
import collections
import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest
import reasons
from browser import CONTROL, DOWN, END, ENTER, HOME, LEFT, LIFT, PRESS, RIGHT, TAB, UP

NAME = "</script><img src=x onerror=alert(1)>"
SQUARES = "#board .square"
WALLS = {"n": 6, "rule": "walls", "queens": [[0, 1]], "blocked": [[3, 3], [2, 1]], "excluded_sums": [9]}


def queensat(command, *problems):
    text = "\n".join(map(json.dumps, problems))
    return subprocess.run([os.environ["QUEENSAT"], *command.split()], input=text, text=True, capture_output=True, check=False)


def generated(flags):
    return [json.loads(line) for line in queensat(f"generate regions {flags}").stdout.splitlines()]


def solution(puzzle):
    result = json.loads(queensat("solve - --format json", puzzle).stdout)
    return [result["n"] * row + col for row, col in result["added"]]


PUZZLE, OTHER = generated("-n 8 --difficulty medium --seed 41 --count 2")
[STARS] = generated("-n 10 --stars 2")


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def load(self, *problems, flags="", prelude=""):
        """Opens a page of these problems with nothing stored. `prelude` is a script that runs
        before the page's.
        """
        done = queensat(f"hint - --format html {flags}", *problems)
        watch = "window.errors = []; onerror = (error) => errors.push(error);"
        self.path.write_text(done.stdout.replace("<body>", f"<body><script>{watch}{prelude}</script>"))
        self.open(self.path)
        self.run("try { localStorage.clear() } catch {}")
        self.open(self.path)
        return done.returncode

    def message(self):
        return self.all("#message")[0]

    def having(self, sign):
        return [at for at, own in enumerate(self.all(SQUARES, "dataset.sign")) if own == sign]

    def place(self, *squares):
        for at in squares:
            self.click(SQUARES, at, button=2)

    def focus(self):
        return self.run("return document.activeElement.id || document.activeElement.ariaLabel")

    def style(self, selector, name, part=None):
        script = "return getComputedStyle(document.querySelector(arguments[0]), arguments[2])[arguments[1]]"
        return self.run(script, selector, name, part)


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path / "play.html")
    assert not browser.run("return window.errors")


def test_a_hint_gives_its_reason_and_then_its_move(page):
    page.load(PUZZLE)
    page.click("#hint", times=2)
    assert page.all(".ringed") and page.all(".named") and not page.having("cross") + page.having("queen")
    ringed = [at for at, names in enumerate(page.all(SQUARES, "className")) if "ringed" in names]
    page.keep("hint.png")
    page.type("h")
    assert page.having("cross") + page.having("queen") == ringed
    page.type("h" * 100)
    assert page.having("queen") == solution(PUZZLE) and "Solved" in page.message()


def test_a_hint_numbers_a_trial_and_explains_a_mistake(page):
    press = "for (let press = 0; press < 80 && !/in turn/.test(document.querySelector('#message').textContent); press++)"
    for hard in generated("-n 8 --difficulty hard --count 20"):
        page.load(hard)
        page.run(f"{press} document.querySelector('#hint').click()")
        if "in turn" in page.message():
            break
    links = sorted(map(int, page.all(".link", "dataset.link")))
    assert links == list(range(1, len(links) + 1)) and f"numbered 1 to {len(links)} in turn" in page.message()
    page.keep("trial.png")
    wrong = next(at for at, names in enumerate(page.all(SQUARES, "className")) if "ringed" in names)
    page.place(wrong)
    page.type("h")
    assert re.match(r"Take back the queen on R\dC\d: it (forces|means)", page.message())
    page.type("h")
    assert wrong not in page.having("queen")
    page.click("#reset")
    page.place(*solution(hard)[1:])
    page.click(SQUARES, solution(hard)[0])
    page.type("h")
    assert re.match(r"Take back the cross on R1C\d: it leaves row 1 with no square", page.message())


def test_with_several_solutions_a_hint_says_only_what_is_known(page):
    page.load({"n": 8})
    page.place(0, 10)
    page.type("h")
    assert "fits your position" not in page.message()
    page.type("h" * 80)
    assert re.match("Take back a move|Why a move is wrong", page.message()) or "cannot tell" in page.message()
    page.click("#reset")
    page.place(0, 9)
    page.type("h")
    assert page.message() == "Two queens share a diagonal, so take one back."
    page.click("#reset")
    page.type("h" * 200)
    assert "Solved" in page.message()
    page.load({"n": 8, "stars": 2})
    page.place(3, 20)
    page.type("h" * 60)
    assert re.match("Take back a move|Why a move is wrong", page.message())


def test_every_reason_holds_for_the_board_as_drawn(page):
    grades = "--difficulty easy,medium,hard"
    puzzles = generated(f"-n 7,9 --count 4 {grades}") + generated(f"-n 9 --stars 2 --count 2 {grades}")
    page.load(*puzzles)
    script = Path(__file__).with_name("random_games.js").read_text()
    kinds = collections.Counter()
    for index, puzzle in enumerate(puzzles):
        for seed in range(2):
            for message, button, labels, blocks in page.run(script, index, solution(puzzle), seed + 2 * (page.name == "firefox")):
                print(index, seed, message)
                kinds.update([reasons.check(message, button, labels, blocks, puzzle.get("stars", 1)), button])
    assert all(kinds[kind] > 5 for kind in ["clash", "room", "wipe", "blocks", "confinement", "trial", "Go on", "Take back"]), kinds


def test_a_deep_mistake_is_exposed_in_pencil(page):
    [hard] = generated("-n 9 --difficulty hard --seed 3")
    page.load(hard)
    page.place(40)
    page.type("h")
    assert re.match(r"Why the queen on R5C5 is wrong, step 1 of|Take back the queen on R5C5: it (forces|means)", page.message())
    while page.all("#hint") == ["Go on"]:
        page.type("h")
        assert page.all(".pencil")
    page.keep("pencil.png")
    page.type("h")
    assert not page.having("queen") + page.having("cross")


def test_a_tap_after_a_quick_drag_counts(page):
    page.load(PUZZLE)
    drag = [page.point(SQUARES, 8), PRESS, page.point(SQUARES, 10), page.point(SQUARES, 15), LIFT]
    page.touch([*drag, page.point(SQUARES, 40), PRESS, LIFT])
    assert page.having("cross") == [*range(8, 16), 40] and "twice for a queen" in page.message()
    page.touch([page.point(SQUARES, 40), PRESS, LIFT])
    assert page.having("queen") == [40]

    drag = [page.point(SQUARES, 16), PRESS, *(page.point(SQUARES, at) for at in range(17, 24)), LIFT]
    page.touch([*drag, {"type": "pause", "duration": 100}, page.point("#undo"), PRESS, LIFT, {"type": "pause", "duration": 100}])
    assert page.having("cross") == [*range(8, 16)]


def test_a_tap_that_slips_over_a_line_marks_one_square(page):
    page.load(PUZZLE)
    edge = round(page.all(SQUARES, "getBoundingClientRect().right")[9])
    start = {**page.point(SQUARES, 9), "x": edge - 2}
    page.touch([start, PRESS, {**start, "x": edge + 4}, LIFT])
    assert page.having("cross") == [9]


def test_a_pinch_or_a_pan_leaves_no_mark(page):
    page.load(PUZZLE)
    pause = {"type": "pause"}
    first = [page.point(SQUARES, 27), PRESS, page.point(SQUARES, 26), pause, page.point(SQUARES, 25), LIFT]
    second = [page.point(SQUARES, 28), pause, pause, PRESS, page.point(SQUARES, 27), LIFT]
    page.touch(first, second)
    assert not page.having("cross") and page.all("#undo", "ariaDisabled") == ["true"]


def test_space_scrolls_until_a_key_has_gone_to_the_board(page):
    page.load(PUZZLE)
    page.click(SQUARES, 9)
    page.type(" ")
    assert (page.having("cross"), page.having("queen")) == ([9], [])
    page.type(RIGHT + " ")
    assert page.having("cross") == [9, 10]


def test_a_solved_board_is_still_and_keeps_its_time(page):
    page.load(PUZZLE)
    page.place(*solution(PUZZLE))
    page.run("window.eval('game.setClock(83)')")
    page.touch([page.point(SQUARES, solution(PUZZLE)[0]), PRESS, LIFT])
    assert "Solved" in page.message()
    for button, queens, clock in [("#reset", 0, "0:00"), ("#undo", 8, "1:23"), ("#redo", 0, "0:00"), ("#undo", 8, "1:23")]:
        page.touch([page.point(button), PRESS, LIFT])
        page.run("return new Promise((done) => setTimeout(done, 100))")
        assert (len(page.having("queen")), page.all("#clock")) == (queens, [clock])


def test_one_undo_takes_back_one_move_with_two_tabs(page):
    first = page.new_tab()
    page.load(PUZZLE)
    page.touch([page.point(SQUARES, 0), PRESS, LIFT])
    page.new_tab()
    page.open(page.path)
    page.touch([page.point(SQUARES, 63), PRESS, LIFT])
    page.send("tab", handle=first)
    page.touch([page.point(SQUARES, 0), PRESS, LIFT])
    page.type("u")
    assert (page.having("queen"), page.having("cross")) == ([], [0, 63])
    page.type("r")
    assert (page.having("queen"), page.having("cross")) == ([0], [63])


def test_after_back_the_list_names_the_board(page):
    page.load(PUZZLE, STARS, prelude="addEventListener('unload', () => {})")
    page.run("window.eval('choose(1); save(shelf.key, 0)')")
    page.send("go", url="about:blank")
    page.send("back")
    assert len(page.all(SQUARES)) == [64, 100][page.all("#choice", "selectedIndex")[0]]


def test_no_hint_is_cut_off_on_a_phone(page):
    page.load(*generated("-n 14 --stars 3 --difficulty medium"))
    phone = page.path.with_name("phone.html")
    phone.write_text('<body style="margin: 0"><iframe src="play.html" width="430" height="740"></iframe>')
    page.open(phone)
    page.send("frame", id=0)
    start = "const [hint, message] = document.querySelectorAll('#hint, #message');"
    is_cut = "message.scrollHeight > message.clientHeight || message.getBoundingClientRect().bottom > 740"
    assert page.run(f"{start} for (let press = 0; press < 200; press++) {{ hint.click(); if ({is_cut}) return press }}") is None
    page.send("frame", id=None)


def test_the_mouse(page):
    page.load(PUZZLE)
    page.click(SQUARES, 0, times=2)
    assert page.having("queen") == [0] and {1, 7, 9, 56} <= set(page.having("attacked"))
    assert page.all(SQUARES, "ariaLabel")[0].startswith("row 1, column 1,") and page.all(".coordinate")[1:3] == ["1", "2"]
    page.type("z", held=CONTROL)
    assert not page.having("queen") + page.having("cross")
    page.drag(SQUARES, 8, 12, 28)
    assert page.having("cross") == [8, 9, 10, 11, 12, 20, 28]
    page.drag(SQUARES, 9, 11)
    assert page.having("cross") == [8, 12, 20, 28]
    page.type("zz", held=CONTROL)
    assert not page.having("cross")


def test_a_clash_names_its_rule_and_keeps_the_colour(page):
    page.load({"regions": ["AAAABB", "AAAABB", "CCDDBB", "CCDDEE", "CCFFEE", "FFFFEE"]})
    colour = page.style(SQUARES, "backgroundColor")
    for squares, rule in [((0, 5), "share row 1"), ((0, 18), "share column 1"), ((0, 9), "share region A"), ((6, 13), "touch")]:
        page.place(*squares)
        assert page.message() == f"Two queens {rule}." and len(page.all(".clash")) == 2
        assert page.style(SQUARES, "backgroundColor") == colour
        page.keep("clash.png")
        page.click("#reset")
    page.load(STARS)
    page.place(0, 2, 4)
    assert page.message() == "Row 1 has 3 stars, and takes 2."


def test_the_rules_the_clock_and_the_dark(page):
    page.load(WALLS)
    assert page.all("#rules .square", "dataset.sign") == ["cross", "attacked", "fixed", "wall", "excluded"]
    assert (page.having("wall"), page.having("excluded"), page.all("#clock")) == ([13, 21], [29, 34], ["0:00"])
    page.click(SQUARES, 35)
    while page.all("#clock") == ["0:00"]:
        time.sleep(0.1)
    light = page.style("body", "backgroundColor")
    page.click("#theme")
    page.open(page.path)
    assert page.style("body", "backgroundColor") != light and page.all("#clock") != ["0:00"]
    page.keep("dark.png")


def test_a_batch(page):
    problems = [{**PUZZLE, "name": NAME}, {"n": 3}, {"n": "x"}, OTHER]
    assert page.load(*problems, flags="--title <b>Mine") == queensat("hint -", *problems).returncode == 2
    assert page.all("#title") == ["<b>Mine"] and NAME in page.all("option")[0] and not page.all("img, b")
    assert page.all("#next", "hidden") == [True]
    page.place(*solution(PUZZLE))
    page.click("#next")
    page.click(SQUARES, 0)
    assert page.all("option")[1:] == ["Puzzle 2, cannot be played", "Puzzle 3, cannot be played", "Puzzle 4, medium (begun)"]
    page.open(page.path)
    assert "(solved)" in page.all("option")[0] and page.having("cross") == [0]
    page.run("const choice = document.querySelector('select'); choice.selectedIndex = 1; choice.dispatchEvent(new Event('change'))")
    assert page.message() == "This puzzle cannot be played: it has no solution."
    assert page.load({"n": 3}) == 1 and "no solution" in page.message()


@pytest.mark.parametrize(("width", "height"), [(375, 553), (844, 340)])
@pytest.mark.parametrize("puzzle", [PUZZLE, STARS], ids=["queens", "stars"])
def test_a_phone_shows_everything_at_once(page, puzzle, width, height):
    page.load(puzzle, OTHER)
    phone = page.path.with_name("phone.html")
    phone.write_text(f'<body style="margin: 0"><iframe src="play.html" width="{width}" height="{height}"></iframe>')
    page.open(phone)
    page.send("frame", id=0)
    page.run("for (let press = 0; press < 11; press++) document.querySelector('#hint').click()")
    for box in page.all("#board .grid, #buttons, #message, #choice", "getBoundingClientRect().toJSON()"):
        assert box["left"] >= 0 and box["top"] >= 0 and box["right"] <= width and box["bottom"] <= height
    assert page.all("#board .grid", "offsetWidth")[0] > 290
    page.send("frame", id=None)
    page.keep(f"{width}x{height}-{puzzle.get('stars', 1)}.png")


def test_two_tabs_lose_no_move(page):
    older = page.new_tab()
    # This tab is deaf to the other's moves, as a sleeping one is.
    page.load(PUZZLE, prelude="addEventListener('storage', (event) => event.stopImmediatePropagation())")
    newer = page.new_tab()
    page.open(page.path)
    page.drag(SQUARES, 0, 3)
    page.send("tab", handle=older)
    page.click(SQUARES, 63)
    page.send("tab", handle=newer)
    page.open(page.path)
    assert page.having("cross") == [0, 1, 2, 3, 63]


def test_storage_that_fails_is_not_silent(page):
    page.load(PUZZLE, prelude="Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})")
    page.click(SQUARES, 0)
    page.click(SQUARES, 5)
    assert page.having("cross") == [0, 5] and page.all("#warning", "hidden") == [False]

    page.load(PUZZLE)
    fill = "for (let size = 1 << 22, key = 0; size; ) try { localStorage.setItem(key++, 'x'.repeat(size)) } catch { size >>= 1 }"
    page.run(f"localStorage.setItem('queensat:other', JSON.stringify(['.'.repeat(900), 'x'])); {fill}")
    page.click(SQUARES, 0)
    assert page.all("#warning", "hidden") == [True] and page.run("return localStorage.getItem('queensat:other')") == '["x"]'
    page.run(fill)
    page.click(SQUARES, 5)
    assert page.having("cross") == [0, 5] and page.all("#warning", "hidden") == [False]


def test_a_long_game_takes_little_room(page):
    page.load(PUZZLE)
    page.run("for (let move = 0; move < 500; move++) document.querySelectorAll('#board .square')[move % 64].click()")
    assert 1000 < page.run("return JSON.stringify({...localStorage}).length") < 6000


def test_a_game_from_the_released_page_opens(page):
    saved = json.loads((Path(__file__).parents[1] / "fixtures" / "saved-games.json").read_text())
    page.load(*saved["problems"])
    page.run("Object.entries(arguments[0]).forEach((entry) => localStorage.setItem(...entry))", saved["storage"])
    page.open(page.path)
    assert (page.having("queen"), page.having("cross")) == ([9], [35])
    page.type("u")
    assert (page.having("queen"), page.having("cross")) == ([9], [])
    assert "(begun)" in page.all("option")[0]


def test_a_game_by_keyboard_alone(page):
    page.load(PUZZLE, OTHER)
    page.type(RIGHT + DOWN + " ")
    assert page.having("cross") == [9] and page.focus().startswith("row 2, column 2")
    assert page.style(":focus", "outlineStyle") == "solid" and len(page.all("#board [tabindex='0']")) == 1
    assert len(page.all("#board [role=grid] > [role=row] > [role=gridcell]")) == 64
    page.type(TAB + ENTER)
    assert page.focus() == "undo" and page.all("#undo", "ariaDisabled") == ["true"]
    page.type(END + UP + LEFT)
    assert page.focus().startswith("row 1, column 7")
    page.type("".join(HOME + RIGHT * (at % 8) + "q" + DOWN for at in solution(PUZZLE)))
    assert "Solved" in page.message()
    page.type(TAB * 5 + ENTER)
    assert page.focus().startswith("row 1, column 1") and not page.having("queen")


def test_forced_colours(launch, tmp_path):
    with launch(tmp_path, forces_colours=True) as browser:
        browser.name = launch.__name__
        page = Page(browser, tmp_path / "play.html")
        page.load(WALLS)
        assert page.run("return matchMedia('(forced-colors: active)').matches")
        page.place(14, 16)
        page.type("h")
        page.keep("forced.png")
        paper = page.style("#board .square", "backgroundColor")
        assert page.style("#board [data-sign=wall] svg", "fill") != paper
        for selector, part in [("#board .square:not(.top)", "::before"), (".clash", "::after"), (".named", "::after")]:
            assert page.style(selector, "borderTopWidth", part) != "0px" and page.style(selector, "borderTopColor", part) != paper


@pytest.mark.parametrize(
    ("name", "flags", "pages"),
    [("queens", "-n 9 --count 10 --difficulty easy,medium,hard --min-region 3", 8), ("stars", "-n 14 --stars 2 --count 3", 4)],
)
def test_the_book(page, name, flags, pages):
    page.path.write_text(queensat(f"generate regions {flags} --title Sunday --format html").stdout)
    page.open(page.path)
    assert page.all("#book h1") == ["Sunday"] and "No two may touch" in page.all("#book > p")[0]
    assert re.fullmatch(r"Puzzle 3, (easy|medium)", page.all(".puzzles figcaption")[2])
    page.keep(f"{name}.pdf", page.send("print"))
    sheets = sheets_of(page)
    assert len(sheets) == pages and all("Puzzle" in sheet for sheet in sheets)


def sheets_of(page):
    pdf = base64.b64decode(page.send("print"))
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode().split("\f")[:-1]


def test_a_book_labels_each_piece_and_has_no_empty_sheet(page):
    page.load({"regions": ["AABBA", "AABBC", "DDDBC", "DEEEC", "DEEEE"]})
    assert page.all(".puzzles .label") == ["A", "B", "A", "C", "D", "E"]
    _, solutions = sheets_of(page)
    assert "Puzzle 1: one of several" in solutions and "5" in solutions
    page.load({"n": 3})
    assert len(sheets_of(page)) == 1
    for shape in {"n": 30}, {"height": 40, "width": 6, "add": 2}:
        page.load(shape, shape, shape)
        assert all("Puzzle" in sheet for sheet in sheets_of(page))
