"""Serve a built site on this machine, and drive it in a Chromium that can reach no other host."""

import gzip
import os
import re
import subprocess
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.support.lab import find_chromium

PATIENCE = 300_000  # ms; a limit on waiting, never a measure of speed
NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = {**TABLET, "viewport": {"width": 390, "height": 750}}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def pyodide_from_npm(version, folder):
    """Pyodide's runtime and its real lock file, with none of its packages."""
    if ready := os.environ.get("PYODIDE"):
        return Path(ready)
    command = ["npm", "install", "--no-save", "--no-audit", "--no-fund", "--ignore-scripts"]
    subprocess.run([*command, "--prefix", folder, f"pyodide@{version}"], check=True)
    return folder / "node_modules/pyodide"


@cache
def compressed(content):
    return gzip.compress(content, 6)


class Handler(SimpleHTTPRequestHandler):
    """Like a common static host: it compresses, and lets a browser keep a file for ten minutes."""

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file() or path.name.startswith(self.server.failing):
            return self.send_error(404)
        content = path.read_bytes()
        self.send_response(200)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            content = compressed(content)
            self.send_header("Content-Encoding", "gzip")
        self.server.sent.append((path.name, len(content)))
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def serve(site):
    """Serve a site below the host's root. The server has its `url`, and lists what it `sent`.

    It refuses any file whose name begins with one of its `failing`.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site.parent))
    server.url, server.sent = f"http://127.0.0.1:{server.server_port}/{site.name}/", []
    server.failing = ()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def visit(profile, **options):
    """A tab of a browser that keeps its storage and its cache in the folder `profile`."""
    expect.set_options(timeout=PATIENCE)
    options = {"viewport": {"width": 1280, "height": 900}, **options}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), args=[NO_OTHER_HOST], **options
        )
        browser.set_default_timeout(PATIENCE)
        try:
            yield browser.pages[0]
        except Exception:
            browser.pages[0].screenshot(path=Path(profile, "failure.png"))
            raise
        finally:
            browser.close()


def wait_for_lesson(page, name):
    path = "window.jupyterapp?.shell.currentWidget?.context?.path"
    page.wait_for_function(f"{path}?.endsWith({name!r}) && {KERNEL}", polling=100)


def wait_for_kernel(page, name):
    wait_for_lesson(page, name)
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=100)
    expect(page.get_by_text("Python is ready.")).to_be_visible()


def cell_with(page, words):
    """The open lesson's first code cell that has these words."""
    index = page.evaluate(
        """(words) => jupyterapp.shell.currentWidget.content.widgets.findIndex(
            (cell) => cell.outputArea && cell.model.sharedModel.source.includes(words))""",
        words,
    )
    assert index >= 0, words
    cell = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").nth(index)
    cell.scroll_into_view_if_needed()
    return cell


def tap_menu(page, menu, item):
    page.get_by_role("menubar").get_by_text(menu, exact=True).tap()
    page.locator(".lm-Menu").get_by_text(item, exact=True).tap()


def tap_run(page, cell, source=None):
    """Tap a cell, type over it if there is a `source`, and tap the toolbar's button."""
    cell.locator(".cm-content").tap()
    if source is not None:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
    page.locator("[data-jp-item-name=run]:visible").tap()


def open_lesson(page, name):
    """Open a lesson with a new kernel, in place of any that are open."""
    page.evaluate(
        """async (path) => {
            await jupyterapp.commands.execute("docmanager:save-all");
            await jupyterapp.serviceManager.sessions.shutdownAll();
            for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
            await jupyterapp.commands.execute("docmanager:open", { path });
        }""",
        f"my_lessons/{name}",
    )
    wait_for_kernel(page, name)


def notebook_in(page):
    return nbformat.reads(page.evaluate("jupyterapp.shell.currentWidget.model.toString()"), 4)


def traceback_of(error):
    return re.sub("\x1b.*?m", "", "\n".join(error["traceback"]))


def printed_by(page, code):
    """Run some code in the lesson's kernel, outside any cell."""
    reply, text = page.evaluate(
        f"""async (code) => {{
            const future = {KERNEL}.requestExecute({{ code }});
            let text = "";
            future.onIOPub = ({{ content }}) => {{ text += content.text ?? "" }};
            return [(await future.done).content, text];
        }}""",
        code,
    )
    assert reply["status"] == "ok", traceback_of(reply)
    return text
