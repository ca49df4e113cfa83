"""A short pass in Firefox and in WebKit, which is Safari's engine. WebKit needs a display."""

import os
import shutil

import pytest

from astar_lib.exercises import warm_up
from astar_lib.teaching.practice.page import page_questions
from astar_lib.view import step_through
from tests.support.site import PATIENCE, serve

pytestmark = pytest.mark.slow
DRIVERS = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}
COLOURS_PAINTED = """
    const canvas = document.querySelector(".astar-picture canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(data).size"""


@pytest.fixture(scope="module", params=DRIVERS)
def driver(request):
    program = shutil.which(DRIVERS[request.param])
    if not program or (request.param == "webkit" and not os.environ.get("DISPLAY")):
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse(f"This needs {DRIVERS[request.param]} and a display, which .ci/run sets up.")
    from selenium import webdriver

    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(program))
    else:
        driver = webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program))
    with driver:
        driver.set_window_size(1200, 1000)
        driver.implicitly_wait(PATIENCE / 1000)
        yield driver


def find(driver, selector):
    return driver.find_element("css selector", selector)


def wait_until(driver, holds):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(driver, PATIENCE / 1000).until(holds)


def wait_for_text(driver, words):
    driver.find_element("xpath", f"//body//*[contains(text(), '{words}')]")


def step_once(driver):
    find(driver, ".astar-view[data-step='0'] [aria-label='Next step']").click()
    find(driver, ".astar-view[data-step='1']")
    wait_until(driver, lambda _: driver.execute_script(COLOURS_PAINTED) > 50)


def test_a_saved_stepper_steps(driver, to_nice, tmp_path):
    step_through(to_nice).save_html(tmp_path / "index.html")
    with serve(tmp_path) as server:
        driver.get(server.url)
        step_once(driver)
        assert "Took London" in find(driver, ".astar-says").text


def test_the_practice_page_marks_an_answer_and_keeps_the_score(driver, site):
    with serve(site) as server:
        driver.get(f"{server.url}files/docs/practice.html")
        for node in page_questions()[0].search.expanded:
            driver.find_element("xpath", f"//*[@id='nodes']/button[.='{node}']").click()
        find(driver, "#check").click()
        assert find(driver, "#verdict").text.startswith("✔")
        driver.refresh()
        wait_for_text(driver, "Score: 1 of 1")


def test_lesson_00_steps_at_once_and_passes_its_check_on_the_site(driver, site):
    with serve(site) as server:
        driver.get(f"{server.url}lab/index.html")  # WebKit's driver cannot wait across a redirect.
        driver.switch_to.frame(find(driver, ".jp-OutputArea iframe[style*='clamp']"))
        step_once(driver)
        driver.switch_to.default_content()
        driver.execute_script(
            """const { content } = jupyterapp.shell.currentWidget;
            const isExercise = (cell) => cell.model.getMetadata("tags")?.includes("exercise");
            content.widgets.find(isExercise).model.sharedModel.setSource(arguments[0]);""",
            warm_up.source,
        )
        find(driver, ".astar-python[data-state='ready']")
        driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        wait_for_text(driver, "Warm-up: passed")
        wait_for_text(driver, "You have finished this lesson.")  # so the pass was stored
        driver.get("about:blank")
