"""Ctrl+S and the autosave, in real JupyterLab with the settings and extension of start.py."""

import json
import shutil

from playwright.sync_api import expect

import start
from tests.support.lab import jupyterlab, wait_for_kernel

# Keeps back the reply to the first save, which is the autosave, until `release` is called.
SLOW_REPLY = """() => {
    const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
    contents.save = async (...given) => {
        const reply = await save(...given);
        if (!window.release) await new Promise((resolve) => (window.release = resolve));
        return reply;
    };
}"""
IS_SAVED = "!jupyterapp.shell.currentWidget.context.model.dirty"


def set_up_as_start_does(home):
    shutil.copytree(start.SAVE_IN_TURN, home / "data/labextensions/astar-save-in-turn")
    settings = json.loads(start.SETTINGS.read_bytes())["@jupyterlab/docmanager-extension:plugin"]
    folder = home / "config/lab/user-settings/@jupyterlab/docmanager-extension"
    folder.mkdir()
    (folder / "plugin.jupyterlab-settings").write_text(json.dumps(settings))


def test_ctrl_s_during_an_autosave_asks_nothing_and_loses_nothing(browser):
    with jupyterlab(browser) as lab:
        set_up_as_start_does(lab.folder.parent)
        name = lab.write("")
        with lab.open(name) as page:
            page.evaluate(SLOW_REPLY)
            editor = page.locator(".jp-Notebook .cm-content")
            editor.click()
            page.keyboard.type("first")
            page.wait_for_function("Boolean(window.release)")
            page.keyboard.type(" second")
            page.keyboard.press("ControlOrMeta+s")
            page.wait_for_timeout(1000)  # time for a second save to see the first one's file
            page.evaluate("release()")
            page.wait_for_function(f"document.querySelector('.jp-Dialog') || {IS_SAVED}")
            assert page.locator(".jp-Dialog").all_inner_texts() == []

            page.keyboard.type(" third")
            page.wait_for_function(IS_SAVED)  # by the autosave alone
            page.reload()
            wait_for_kernel(page)
            expect(editor).to_have_text("first second third")

            # A change that another program has made is still noticed.
            path = lab.folder / name
            path.write_text(path.read_text().replace("third", "elsewhere"))
            editor.click()
            page.keyboard.press("ControlOrMeta+s")
            expect(page.locator(".jp-Dialog")).to_contain_text("has changed on disk")
