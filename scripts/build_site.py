"""Build a static site on which the whole course runs in the browser, with JupyterLite."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

from . import my_lessons, site_packages
from .dead_links import print_dead_links
from .site_lessons import Refusal, bring_to_life
from .site_packages import AT_START, ROOT, Json

NAME = "Learn A*"
CREDITS = "data/README.md"  # the maps' sources and licences
INSTALLED_EXTENSIONS = Path(sys.prefix, "share/jupyter/labextensions")
EXTENSIONS = [PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget"]


def course_files(folder: Path) -> list[Path]:
    """What git tracks in a folder, so that private notes and solutions are never published."""
    names = my_lessons.files_in(folder)
    if (ROOT / ".git").exists():
        listing = subprocess.check_output(["git", "-C", folder, "ls-files", "-z"])
        tracked = listing.decode().split("\0")
        for name in names:
            if name not in tracked and not name.startswith("."):
                print(f"{folder.name}/{name} is left out, because git does not track it.")
        names = [name for name in names if name in tracked]
    return [folder / name for name in names if not name.startswith(".")]


def copy_contents(destination: Path) -> None:
    """The same files, in the same folders, as a student has on their own computer."""
    for source, copy in [("notebooks", "my_lessons"), ("docs", "docs")]:
        for path in course_files(ROOT / source):
            content = my_lessons.student_copy(path)
            if my_lessons.answered(content):
                raise Refusal(
                    f"{source}/{path.name} has answers in it, which the site would publish. "
                    "Give each exercise cell its gap again: `...` or `raise NotImplementedError`."
                )
            if path.suffix == ".md":
                content = content.replace(b"](../notebooks/", b"](../my_lessons/")
            my_lessons.write(destination / copy / path.relative_to(ROOT / source), content)
    my_lessons.write(destination / CREDITS, (ROOT / CREDITS).read_bytes())
    print_dead_links(destination, "my_lessons")
    print("Running the lessons, to make their steppers...", flush=True)
    bring_to_life(destination / "my_lessons")


def read_lock(pyodide: Path | str) -> Json:
    if isinstance(pyodide, Path):
        names = [*site_packages.RUNTIME, "pyodide-lock.json"]
        if missing := [name for name in names if not (pyodide / name).is_file()]:
            raise Refusal(f"{pyodide} is not Pyodide {PYODIDE_VERSION}: it has no {missing[0]}.")
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    else:
        try:
            with urlopen(f"{pyodide}/pyodide-lock.json", timeout=60) as response:
                lock = json.load(response)
        except OSError as error:
            advice = "To use a copy of your own, give --pyodide FOLDER."
            raise Refusal(f"{pyodide} could not be reached: {error}\n{advice}") from error
    if not lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise Refusal(f"That Pyodide has Python {lock['info']['python']}. Use {PYODIDE_VERSION}.")
    return lock


def default_settings() -> Json:
    """JupyterLab's settings as on a student's computer, with more room and less need of a mouse."""
    settings = my_lessons.read_json(ROOT / "scripts/overrides.json")
    settings["@jupyterlab/docmanager-extension:plugin"]["defaultViewers"]["csv"] = "Editor"
    return settings | {
        "@jupyterlab/application-extension:shell": {"dockPanelPadding": False},
        "@jupyterlab/htmlviewer-extension:plugin": {"trustByDefault": True},  # for practice.html
        "@jupyterlab/statusbar-extension:plugin": {"visible": False},
    }


def run_jupyterlite(workshop: Path) -> Path:
    """Build JupyterLite round the files in workshop/files, and return the site's folder."""
    options = {
        "apps": ["lab"],
        "output_dir": "site",
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(INSTALLED_EXTENSIONS / name) for name in EXTENSIONS]
        + [str(ROOT / "scripts/save_in_turn")],
    }
    my_lessons.write_json(workshop / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    my_lessons.write_json(workshop / "overrides.json", default_settings())
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    subprocess.run(command, cwd=workshop, check=True, capture_output=True, text=True)
    return workshop / "site"


def configure(site: Path, pyodide: Path | str) -> None:
    address = "./pyodide" if isinstance(pyodide, Path) else pyodide
    lock = (site / "pyodide/pyodide-lock.json").read_bytes()
    packages = json.loads(lock)["packages"]
    for_plots = site_packages.needed_by([*{"matplotlib"} & packages.keys()], packages)
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{site_packages.STARTUP_FILE}"
    config = my_lessons.read_json(site / "jupyter-lite.json")
    settings = config["jupyter-config-data"]
    settings.update(appName=NAME, showLoadingIndicator=True, exposeAppInBrowser=True)
    settings.setdefault("litePluginSettings", {}).setdefault(PYODIDE_KERNEL_PLUGIN_ID, {}).update(
        pyodideUrl=f"{address}/pyodide.mjs",
        loadPyodideOptions={
            "lockFileURL": f"./pyodide/pyodide-lock.json?{my_lessons.digest(lock)}",
            "packages": AT_START,
            "env": {
                "PYTHONSTARTUP": startup,
                "PYTHONHASHSEED": "0",  # Code that loops over a set gets the same report each time.
                "ASTAR_AT_START": " ".join(sorted(site_packages.needed_by(AT_START, packages))),
                "ASTAR_MATPLOTLIB_PARTS": " ".join(sorted(for_plots - {"matplotlib"})),
            },
        },
    )
    my_lessons.write_json(site / "jupyter-lite.json", config)
    (site / ".nojekyll").touch()  # GitHub Pages would leave out files whose names begin with _.


def add_to_page(site: Path) -> None:
    from astar_lib.exercises.course import LESSONS

    course = {
        "first": f"my_lessons/{my_lessons.first_lesson(site / 'files/my_lessons')}",
        "exercises": {f"{name}.ipynb": [e.name for e in each] for name, each in LESSONS.items()},
    }
    parts = ["page.html", "page.js", "python.js", "touch.js", "work.js"]
    html, *scripts = ((ROOT / f"scripts/site_{part}").read_text("utf-8") for part in parts)
    script = "\n".join([f"const COURSE = {json.dumps(course)};", *scripts])
    page = site / "lab/index.html"
    addition = f'{html}<script type="module">{script}</script></head>'
    page.write_text(page.read_text("utf-8").replace("</head>", addition), "utf-8")


def name_the_app(site: Path) -> None:
    """Give the site its own name on a home screen."""
    manifest = my_lessons.read_json(site / "manifest.webmanifest")
    manifest.update(name=NAME, short_name=NAME, description="A course on shortest paths")
    del manifest["shortcuts"]
    my_lessons.write_json(site / "manifest.webmanifest", manifest)


def publish(site: Path, out: Path) -> None:
    """Replace an earlier site's files, and leave any others, such as .git or CNAME."""
    for path in site.iterdir():
        if (out / path.name).is_dir():
            shutil.rmtree(out / path.name)
    shutil.copytree(site, out, dirs_exist_ok=True)


def build(out: Path, pyodide: Path | str = PYODIDE_CDN_URL) -> None:
    """`pyodide` is a folder that the site will serve, or an address to load from."""
    is_earlier_site = (out / "jupyter-lite.json").exists()
    if out.is_file() or (any(out.glob("[!.]*")) and not is_earlier_site):
        raise Refusal(f"{out} already holds something else. Give --out a new or empty folder.")
    lock = read_lock(pyodide)
    with tempfile.TemporaryDirectory() as temporary:
        copy_contents(Path(temporary, "files"))
        site = run_jupyterlite(Path(temporary))
        kernel_wheels = INSTALLED_EXTENSIONS / PYODIDE_KERNEL_NPM_NAME / "static/pypi"
        site_packages.gather(lock, pyodide, kernel_wheels, site / "pyodide")
        configure(site, pyodide)
        add_to_page(site)
        name_the_app(site)
        publish(site, out)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("start.py site", description=__doc__)
    parser.add_argument("--out", metavar="DIR", default=ROOT / "site", help="by default, site/")
    parser.add_argument("--pyodide", metavar="FOLDER", help="serve this copy of Pyodide")
    # start.py runs this in the clone, and says where the command was typed.
    parser.add_argument("--relative-to", type=Path, default=Path.cwd(), help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    out = options.relative_to / options.out
    try:
        build(out, options.relative_to / options.pyodide if options.pyodide else PYODIDE_CDN_URL)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{error.stderr}\nNo site was built. The lines above say why.")
    except (Refusal, OSError) as error:
        sys.exit(f"No site was built. {error}")
    print(f"The site is in {out}. Put it on any host that serves https, or try it with")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{out}"')


if __name__ == "__main__":
    main(sys.argv[1:])
