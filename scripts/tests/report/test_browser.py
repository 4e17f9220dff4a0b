"""The page in headless Chromium, driven through a pipe, with every host name unresolvable."""

import json
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.slow

CHROMIUM_FLAGS = [
    "--headless",
    "--no-sandbox",  # which root needs
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Tab:
    def __init__(self, process):
        self.process, self.unread, self.events, self.session = process, b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)

    def receive(self):
        while b"\0" not in self.unread:
            data = self.process.stdout.read(1 << 16)
            assert data, "Chromium has ended"
            self.unread += data
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer
        return answer["result"].get("value")

    def resize(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)


@pytest.fixture(scope="module")
def tab(hostile_report, tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed (Debian: chromium)")
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    # Chromium reads commands from descriptor 3, and answers on 4.
    redirect = 'exec timeout 300 "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
    command = ["sh", "-c", redirect, "sh", chromium, *CHROMIUM_FLAGS, profile]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        try:
            tab = Tab(run)
            for domain in ("Page", "Network", "Log"):
                tab.call(f"{domain}.enable")
            tab.resize(1200)
            tab.events.clear()
            tab.call("Page.navigate", url=hostile_report.path.as_uri())
            while not tab.heard("Page.loadEventFired"):
                tab.receive()
            yield tab
        finally:
            run.terminate()


def test_it_loads_nothing_else_and_logs_no_error(tab, hostile_report):
    addresses = [each["request"]["url"] for each in tab.heard("Network.requestWillBeSent")]
    assert [url for url in addresses if url[:5] != "data:"] == [hostile_report.path.as_uri()]
    assert tab.heard("Log.entryAdded") == []


def test_markup_in_users_text_is_shown_not_obeyed(tab, hostile):
    assert tab.value("document.querySelectorAll('script, img').length") == 0
    assert tab.value("document.querySelector('h1').innerText") == hostile.replace("\x1b", "\\x1b")


def test_every_figure_is_drawn_with_its_labels_inside_it(tab):
    figures = tab.value("""[...document.querySelectorAll('svg')].map(svg => {
        const frame = svg.getBoundingClientRect();
        const clipped = [...svg.querySelectorAll('text')].filter(text => {
            const box = text.getBoundingClientRect();
            return box.left < frame.left - 2 || box.right > frame.right + 2;
        });
        return [frame.width > 500 && frame.height > 150, clipped.map(text => text.textContent)];
    })""")
    assert len(figures) >= 8 and figures == [[True, []]] * len(figures)


def test_ids_are_unique_and_every_link_has_its_target(tab):
    ids = tab.value("[...document.querySelectorAll('[id]')].map(each => each.id)")
    links = tab.value("[...document.querySelectorAll('a[href^=\"#\"]')].map(a => a.hash.slice(1))")
    assert len(ids) == len(set(ids)) and links and set(links) <= set(ids)


@pytest.mark.parametrize(
    ("cell", "shown"), [(1, "cycles per iteration"), (2, "during GIMPLE pass")]
)
def test_a_click_on_a_cell_shows_its_loop_or_log(tab, cell, shown):
    assert shown not in tab.value("document.body.innerText")
    tab.value(f"document.querySelectorAll('.heat td a')[{cell}].click()")
    assert shown in tab.value("document.body.innerText")


@pytest.mark.parametrize("width", [400, 1200])
def test_the_page_fits_the_window(tab, width):
    tab.resize(width)
    assert tab.value("document.documentElement.scrollWidth") <= width
