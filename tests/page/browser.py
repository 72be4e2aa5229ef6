"""Drives headless Chromium through WebDriver, and headless Firefox through Marionette, which has
the same commands.
"""

import base64
import json
import os
import re
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

# For each command, its path in WebDriver and its name in Marionette.
COMMANDS = {
    "go": ("url", "Navigate"),
    "run": ("execute/sync", "ExecuteScript"),
    "act": ("actions", "PerformActions"),
    "new_tab": ("window/new", "NewWindow"),
    "tab": ("window", "SwitchToWindow"),
    "frame": ("frame", "SwitchToFrame"),
    "back": ("back", "Back"),
    "print": ("print", "Print"),
}
CONTROL, TAB, ENTER, END, HOME, LEFT, UP, RIGHT, DOWN = "\ue009\ue004\ue007\ue010\ue011\ue012\ue013\ue014\ue015"
PRESS, LIFT = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


class Browser:
    def __init__(self, send, screenshot):
        self.send, self.screenshot = send, screenshot

    def open(self, path):
        self.send("go", url=Path(path).as_uri())

    def run(self, script, *arguments):
        return self.send("run", script=script, args=list(arguments))

    def new_tab(self):
        handle = self.send("new_tab", type="tab")["handle"]
        self.send("tab", handle=handle)
        return handle

    def all(self, selector, what="textContent"):
        return self.run(f"return [...document.querySelectorAll(arguments[0])].map((each) => each.{what})", selector)

    def point(self, selector, index=0):
        box = self.all(selector, "getBoundingClientRect().toJSON()")[index]
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def mouse(self, *actions):
        self.send("act", actions=[{"type": "pointer", "id": "mouse", "actions": list(actions)}])

    def touch(self, *fingers):
        """Each finger has a list of actions, and they take their steps together."""
        sources = [{"type": "pointer", "id": f"finger {at}", "parameters": {"pointerType": "touch"}} for at in range(len(fingers))]
        self.send("act", actions=[{**source, "actions": list(actions)} for source, actions in zip(sources, fingers, strict=True)])

    def click(self, selector, index=0, times=1, button=0):
        press = [{"type": "pointerDown", "button": button}, {"type": "pointerUp", "button": button}]
        self.mouse(self.point(selector, index), *press * times)

    def drag(self, selector, start, *stops):
        moves = [self.point(selector, stop) for stop in stops]
        self.mouse(self.point(selector, start), PRESS, *moves, LIFT)

    def type(self, keys, held=""):
        actions = [("keyDown", key) for key in held]
        actions += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")] + [("keyUp", key) for key in held]
        self.send("act", actions=[{"type": "key", "id": "keys", "actions": [{"type": t, "value": v} for t, v in actions]}])

    def keep(self, name, data=None):
        """Saves a screenshot, or some other data, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{self.name}-{name}").write_bytes(base64.b64decode(data or self.screenshot()))


@contextmanager
def chromium(_folder, forces_colours):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def request(url, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with opener.open(urllib.request.Request(url, data, method=method), timeout=120) as response:
            return json.load(response)["value"]

    flags = ["--headless", "--disable-dev-shm-usage", "--disable-background-networking", "--window-size=1280,1000"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0) + ["--force-high-contrast"] * forces_colours
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
            root, wanted = f"http://127.0.0.1:{port}/session", {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}
            url = f"{root}/{request(root, {'capabilities': wanted})['sessionId']}"
            try:
                yield Browser(lambda name, **body: request(f"{url}/{COMMANDS[name][0]}", body), lambda: request(f"{url}/screenshot"))
            finally:
                request(url, method="DELETE")
        finally:
            driver.terminate()


@contextmanager
def firefox(folder, forces_colours):
    settings = {"marionette.port": 0, "browser.display.document_color_use": 2 if forces_colours else 1}
    Path(folder, "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in settings.items()))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = Path(folder, "MarionetteActivePort")
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox has ended"
                time.sleep(0.05)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as link, link.makefile("rb") as stream:

                def receive():
                    return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

                def send(name, **body):
                    message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
                    link.sendall(b"%d:%s" % (len(message), message))
                    *_, error, result = receive()
                    assert not error, error
                    return result.get("value", result)

                receive()
                send("NewSession")
                send("SetWindowRect", width=1280, height=1000)
                yield Browser(lambda name, **body: send(COMMANDS[name][1], **body), lambda: send("TakeScreenshot", full=False))
        finally:
            process.terminate()
