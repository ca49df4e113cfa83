"""Drive a real JupyterLab in Chromium. The browser tests and the benchmarks share this."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90_000  # ms; a limit on waiting, never a measure of speed
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


class Lab:
    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token

    def write(self, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, name, height=900, app="lab", **options):
        """Open a notebook with a kernel of its own. An error in our JavaScript fails the caller."""
        page = self.browser.new_page(**{"viewport": {"width": 1280, "height": height}, **options})
        page.set_default_timeout(PATIENCE)
        errors = []
        page.on("pageerror", lambda error: errors.append(f"{error.stack}"))
        workspace = secrets.token_hex(4)
        place = {"lab": f"lab/workspaces/{workspace}/tree", "notebook": "notebooks"}[app]
        page.goto(f"{self.url}{place}/{name}?token={self.token}")
        wait_for_kernel(page)
        try:
            yield page
            assert not [error for error in errors if "blob:" in error]
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()

    @contextmanager
    def run(self, *cells):
        with self.open(self.write(*cells)) as page:
            run_all(page)
            yield page


def wait_for_kernel(page):
    """A page that missed the kernel's first "idle" hears no other until it asks for something."""
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            if (kernel?.status === "idle") return true;
            if (kernel?.connectionStatus !== "connected") return false;
            kernel.requestKernelInfo().catch(() => {});
        }""",
        polling=250,
    )


def add_lag(page, milliseconds):
    """Delay each message to the kernel, as a slow network would. 0 ends the delay."""
    page.evaluate(
        """(delay) => {
            const send = (window.unlaggedSend ??= WebSocket.prototype.send);
            WebSocket.prototype.send = !delay ? send : function (data) {
                setTimeout(() => send.call(this, data), delay);
            };
        }""",
        milliseconds,
    )


def command(page, name, **arguments):
    script = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
    page.evaluate(script, [name, arguments])


def run_all(page):
    command(page, "notebook:run-all-cells")
    assert not page.locator("[data-mime-type='application/vnd.jupyter.error']").all_inner_texts()


def run_cell(page, index, source=None):
    """Run one cell, with new source if given, and return its output area."""
    page.evaluate(
        """([index, source]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = index;
            if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
        }""",
        [index, source],
    )
    command(page, "notebook:run-cell")
    return page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-Cell-outputArea")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port):
    for _ in range(PATIENCE // 100):
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)


@contextmanager
def jupyterlab(browser, python=sys.executable):
    """Serve an empty folder on this machine alone, with settings that touch none of the user's."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home, token = Path(temporary), secrets.token_hex(16)
        (home / "work").mkdir()
        for name, values in SETTINGS.items():
            file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        folders = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
        options = "--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser"
        options += f" --port={free_port()}"  # Two servers that start together both choose 8888.
        if os.name != "nt":  # With socket files, two servers' kernels cannot pick the same port.
            options += " --KernelManager.transport=ipc"
        server = psutil.Popen(
            [python, "-m", "jupyterlab", *options.split()]
            + ["--JupyterNotebookApp.expose_app_in_browser=True"]
            + ["--LabApp.extension_manager=readonly"],
            cwd=home / "work",
            env={**os.environ, **folders, "JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            for _ in range(PATIENCE // 100):
                if list(home.glob("runtime/jpserver-*-open.html")):
                    break
                time.sleep(0.1)
            (info,) = home.glob("runtime/jpserver-*.json")
            address = json.loads(info.read_text())
            wait_for_port(address["port"])  # The file is written before the server listens.
            yield Lab(browser, home / "work", address["url"], token)
        finally:
            for process in [*server.children(recursive=True), server]:
                process.kill()
            server.wait()
