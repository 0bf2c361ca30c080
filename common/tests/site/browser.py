"""Drives headless Chromium or Firefox as a reader would. STEPS_BROWSER says which."""

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from bidi import PATIENCE_SECONDS, Connection

Point = tuple[float, float]

NAME = os.environ.get("STEPS_BROWSER", "chromium")
_PROGRAMS = {"chromium": ("chromedriver",), "firefox": ("firefox-esr", "firefox")}
_KEYS = {
    **{"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008"},
    **{"Escape": "\ue00c", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012"},
    **{"ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
}
# Each driver turns off updates and telemetry. Beyond that, neither browser can look up a host.
_CHROMIUM_FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-component-update"),
    "--disable-smooth-scrolling",
    "--disable-features=BackForwardCache,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # Root cannot use the sandbox.
]
_FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    # These halve the cost of opening a page.
    "browser.newtab.preload": False,
    "browser.sessionhistory.max_total_viewers": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "general.smoothScroll": False,
    "layout.frame_rate": 20,
    "places.history.enabled": False,
}


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS[NAME])), None)


class Browser:
    """One tab. `problems` gathers its console's messages, and any request not for a file."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._loaded = False
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            self._connection = Connection(_start(Path(folder), stack), self._on_event)
            stack.callback(self._connection.close)
            self.call = self._connection.call
            wanted = {"goog:chromeOptions": {"args": _CHROMIUM_FLAGS}}
            self.call("session.new", capabilities={"alwaysMatch": wanted})
            stack.callback(self.call, "browser.close")
            self._tab = self.call("browsingContext.create", type="tab")["context"]
            events = ["browsingContext.load", "log.entryAdded", "network.beforeRequestSent"]
            self.call("session.subscribe", events=events, contexts=[self._tab])
            self.close = stack.pop_all().close

    def emulate(self, width: int = 1280, scheme: str = "light") -> None:
        size = {"width": width, "height": 900}
        self.call("browsingContext.setViewport", context=self._tab, viewport=size)
        if NAME == "firefox":  # It has no command for this, but it has a setting.
            windows = self.call("browsingContext.getTree", **{"moz:scope": "chrome"})["contexts"]
            override = "gBrowser.selectedBrowser.browsingContext.prefersColorSchemeOverride"
            self._evaluate(f"{override} = '{scheme}'", windows[0]["context"])
        else:
            features = {"prefers-color-scheme": scheme}
            self.call("emulation.setMediaFeaturesOverride", features=features, contexts=[self._tab])
        media = f"(width: {width}px) and (prefers-color-scheme: {scheme})"
        self.wait_until(f"matchMedia('{media}').matches")

    def open(self, path: Path) -> None:
        self.call("browsingContext.navigate", context=self._tab, url=path.as_uri(), wait="complete")
        self._loaded = False

    def wait_for_load(self) -> None:
        """Waits for the page that a key or a click has asked for."""
        while not self._loaded:
            self._connection.receive()
        self._loaded = False

    def evaluate(self, script: str) -> Any:
        """The value of the script's last statement, awaited if it is a promise."""
        return self._evaluate(script, self._tab)

    def wait_until(self, condition: str) -> Any:
        """Returns the expression's value, once that is true."""
        return self.evaluate(f"""new Promise(function poll(done, fail, tries = 2000) {{
            const value = {condition};
            if (value) done(value);
            else if (tries) setTimeout(poll, 10, done, fail, tries - 1);
            else fail(new Error("It never came true"));
        }})""")

    def press(self, key: str, times: int = 1) -> None:
        """Presses a key such as "Tab", or several together, such as "Shift+Tab"."""
        self._strike([[_KEYS[name] for name in key.split("+")]] * times)

    def type(self, text: str) -> None:
        self._strike([[character] for character in text])

    def centre(self, selector: str, index: int = 0) -> Point:
        """Scrolls an element into view, and returns where it is on the screen."""
        x, y = self.evaluate(f"""{{
            const found = document.querySelectorAll({json.dumps(selector)})[{index}];
            found.scrollIntoView({{block: "center", inline: "nearest"}});
            const box = found.getClientRects()[0];
            [box.x + box.width / 2, box.y + box.height / 2] }}""")
        return x, y

    def hover(self, point: Point) -> None:
        self._point("mouse", [point], pressed=False)

    def click(self, point: Point) -> None:
        self._point("mouse", [point])

    def tap(self, point: Point) -> None:
        self._point("touch", [point])

    def swipe(self, start: Point, end: Point) -> None:
        """In Firefox the page gets the finger's events, but does not scroll."""
        (x, y), steps = start, 8
        dx, dy = (end[0] - x) / steps, (end[1] - y) / steps
        self._point("touch", [(x + i * dx, y + i * dy) for i in range(steps + 1)])

    def screenshot(self, path: Path) -> None:
        image = self.call("browsingContext.captureScreenshot", context=self._tab)["data"]
        path.write_bytes(base64.b64decode(image))

    def _strike(self, chords: list[list[str]]) -> None:
        actions = []
        for keys in chords:
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})

    def _point(self, kind: str, path: list[Point], pressed: bool = True) -> None:
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in path]
        if len(path) > 1:  # A finger that rests before it lifts flings nothing.
            actions += [{"type": "pause", "duration": 200}, actions[-1]]
        if pressed:
            actions.insert(1, {"type": "pointerDown", "button": 0})
            actions.append({"type": "pointerUp", "button": 0})
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self._perform({**source, "actions": actions})

    def _perform(self, source: dict[str, Any]) -> None:
        self.call("input.performActions", context=self._tab, actions=[source])

    def _evaluate(self, script: str, context: str) -> Any:
        as_json = f"(async () => JSON.stringify([await (0, eval)({json.dumps(script)})]))()"
        reply = self.call(
            "script.evaluate", expression=as_json, target={"context": context}, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise RuntimeError(f"{script}: {reply['exceptionDetails']['text']}")
        return json.loads(reply["result"]["value"])[0]

    def _on_event(self, event: str, details: Any) -> None:
        if event == "browsingContext.load":
            self._loaded = True
        elif event == "log.entryAdded":
            self.problems.append(details["text"])
        elif not details["request"]["url"].startswith(("file:", "data:")):
            self.problems.append(details["request"]["url"])


def _start(folder: Path, stack: ExitStack) -> int:
    """Starts Firefox, or the driver that starts Chromium. Returns its port on the loopback."""
    flags = ["--port=0"]
    if NAME == "firefox":
        lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _FIREFOX_SETTINGS.items()]
        (folder / "user.js").write_text("".join(lines), encoding="utf-8")
        flags = ["--headless", "--no-remote", "--profile", str(folder)]
        flags += ["--remote-debugging-port=0", "--remote-allow-system-access"]
    log = folder / "log.txt"
    with log.open("w") as output:
        environment = {**os.environ, "HOME": str(folder), "TMPDIR": str(folder)}
        process = subprocess.Popen(
            [str(find_browser()), *flags], stdout=output, stderr=output, env=environment
        )
    stack.enter_context(process)
    stack.callback(process.terminate)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if port := re.search(r"(?:successfully on port |ws://\S+:)(\d+)\D", log.read_text()):
            return int(port[1])
        time.sleep(0.05)
    raise RuntimeError(f"{NAME} did not start:\n{log.read_text()}")
