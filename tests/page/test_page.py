"""Plays a page in headless Chromium: `page.py QUEENSAT [FOLDER FOR SCREENSHOTS]`. `.ci/run` runs it."""

import base64
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

NAME = "</script><img src=x onerror=alert(1)>"
RIGHT, DOWN = "\ue014", "\ue015"
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def queensat(*arguments, text=""):
    return subprocess.run([sys.argv[1], *arguments], input=text, text=True, capture_output=True, check=True).stdout


def request(url, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    with LOCAL.open(urllib.request.Request(url, data, method=method), timeout=120) as response:
        return json.load(response)["value"]


def play(call, folder):
    def elements(selector):
        return [f"/element/{next(iter(found.values()))}" for found in call("/elements", {"using": "css selector", "value": selector})]

    def click(selector, index=0, times=1):
        for _ in range(times):
            call(elements(selector)[index] + "/click", {})

    def message():
        return call(elements("#message")[0] + "/text")

    def board():
        return call("/execute/sync", {"script": "return squares.map((square) => square.ariaLabel)", "args": []})

    def keep(name, data):
        if len(sys.argv) > 2:
            Path(sys.argv[2], name).write_bytes(base64.b64decode(data))

    puzzles = [json.loads(line) for line in queensat("generate", "regions", "-n", "9", "--count", "6").splitlines()]
    puzzles[0]["name"] = NAME
    puzzles.append({"n": 6, "queens": [[0, 1]], "blocked": [[3, 3]]})
    puzzles.append(json.loads(queensat("generate", "regions", "-n", "10", "--stars", "2")))
    queensat("hint", "-", "-o", f"{folder}/play.html", text="\n".join(map(json.dumps, puzzles)))
    solution = [9 * row + col for row, col in json.loads(queensat("solve", "-", "--format", "json", text=json.dumps(puzzles[0])))["added"]]
    call("/url", {"url": Path(folder, "play.html").as_uri()})
    assert call(elements("#name")[0] + "/text").startswith(NAME) and not elements("img")

    click("#board button", 0, times=2)
    click("#board button", 10, times=2)
    assert len(elements(".clash")) == 2 and "clash" in message()
    keep("desktop.png", call("/screenshot"))
    click("#undo")
    assert not elements(".clash") and len(elements("#board .queen")) == len(elements("#board .cross")) == 1
    click("#reset")
    assert not elements("#board .queen, #board .cross")

    call(elements("#board button")[0] + "/value", {"text": RIGHT + DOWN + "q"})
    assert "queen" in board()[10]
    call(elements("#board button")[10] + "/value", {"text": "u"})
    wrong = next(at for at in range(81) if at not in solution)
    click("#board button", wrong, times=2)
    click("#hint")
    assert message().startswith("Take back the queen")
    click("#reset")
    click("#hint", times=4)
    assert "square" in message() and elements(".hinted")

    metrics = {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": True}
    call("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics})
    assert call("/execute/sync", {"script": "return document.documentElement.scrollWidth", "args": []}) <= 360
    keep("phone.png", call("/screenshot"))
    call("/goog/cdp/execute", {"cmd": "Emulation.clearDeviceMetricsOverride", "params": {}})

    before = board()
    call("/refresh", {})
    assert board() == before and elements("#board .cross")
    click("#reset")
    for at in solution:
        assert "Solved" not in message()
        click("#board button", at, times=2)
    assert "Solved" in message()

    click("option", 6)
    for _ in range(40):
        if "Solved" not in message():
            click("#hint")
    assert "Solved" in message() and len(elements("#board .queen")) == 6
    call("/refresh", {})
    assert "Solved" in message() and len(board()) == 36

    click("option", 7)
    click("#board button", 0, times=2)
    click("#board button", 2, times=2)
    assert not elements(".clash") and "star" in board()[0]
    click("#board button", 4, times=2)
    assert len(elements(".clash")) == 3
    keep("stars.png", call("/screenshot"))
    click("#reset")
    for _ in range(120):
        if "Solved" not in message():
            click("#hint")
    assert "Solved" in message() and len(elements("#board .queen")) == 20

    assert len(elements("#puzzles figure")) == len(elements("#solutions figure")) == 8
    keep("print.pdf", call("/print", {}))
    assert not call("/se/log", {"type": "browser"})


with tempfile.TemporaryDirectory() as folder, subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
    try:
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        options = {"args": ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking", "--window-size=1280,1000"]}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        root = f"http://127.0.0.1:{port}/session"
        browser = f"{root}/{request(root, {'capabilities': {'alwaysMatch': wanted}})['sessionId']}"
        try:
            play(lambda path, body=None: request(browser + path, body), folder)
        finally:
            request(browser, method="DELETE")
    finally:
        driver.terminate()
print("the page plays")
