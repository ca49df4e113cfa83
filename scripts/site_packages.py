"""Gather the site's Python packages, and write the lock file from which Pyodide loads them."""

import hashlib
import importlib.metadata
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name, parse_wheel_filename

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# What a kernel loads as it starts, by where it comes from. Pyodide adds what its own depend on.
FROM_PYODIDE = [
    "charset-normalizer",
    "cloudpickle",
    "ipython",
    "jedi",
    "jinja2",
    "micropip",
    "msgspec",
    "networkx",
    "numpy",
    "typing-extensions",
]
FROM_PYPI = ["anywidget", "comm", "ipywidgets", "psygnal", "tabulate"]
FROM_JUPYTERLITE = ["ipykernel", "piplite", "pyodide-kernel"]
AT_START = [*FROM_PYODIDE, *FROM_PYPI, *FROM_JUPYTERLITE, "astar-lib"]
STARTUP_FILE = "start_site_kernel.py"


def needed_by(names: list[str], packages: Json) -> set[str]:
    """These packages, and all that they depend on."""
    found: set[str] = set(map(canonicalize_name, names))
    for name in names:
        found |= needed_by(packages[canonicalize_name(name)]["depends"], packages)
    return found


def requirement(package: Json) -> str:
    """Pyodide's own version of a package. PyPI has few versions of those that are compiled."""
    is_compiled = not package["file_name"].endswith("-none-any.whl")
    return package["name"] if is_compiled else f"{package['name']}=={package['version']}"


def download(requirements: list[str], info: Json, folder: Path) -> None:
    """Fetch wheels that suit the browser's Python, which `info` describes."""
    platform = f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}"
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    target = [platform, f"--python-version={info['python']}", f"--dest={folder}"]
    command = [sys.executable, "-m", "pip", "download", *options, *target, *requirements]
    subprocess.run(command, check=True, capture_output=True, text=True)


def drop_tests(wheel: Path) -> None:
    """Pyodide's own wheels have none. They are a third of NumPy's wheel on PyPI."""
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if "/tests/" not in name}
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():  # Undated, so that the next build gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def pack_without_extension(name: str, folder: Path) -> None:
    """Make a wheel of an installed package whose compiled part is only there for speed."""
    installed = importlib.metadata.distribution(name)
    with zipfile.ZipFile(folder / f"{name}-{installed.version}-py3-none-any.whl", "w") as wheel:
        for file in installed.files or []:
            if file.suffix == ".py" or file.parts[0].endswith(".dist-info"):
                wheel.write(str(file.locate()), file.as_posix())


def build_library(folder: Path) -> None:
    """Build astar_lib's wheel from a copy, which leaves no build folder in the clone."""
    with tempfile.TemporaryDirectory() as source:
        for name in ("astar_lib", "data"):
            caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, Path(source, name), ignore=caches)
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, source)
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder]
        subprocess.run([*map(str, command), source], check=True, capture_output=True, text=True)


def add_startup_code(wheel: Path) -> None:
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.write(ROOT / "scripts/site_kernel.py", "site_kernel.py")
        archive.writestr(STARTUP_FILE, "__import__('site_kernel')\n")


def lock_entry(wheel: Path) -> Json:
    name, version, *_ = parse_wheel_filename(wheel.name)
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    return {
        "name": name,
        "version": str(version),
        # The query keeps a browser's cache from serving an older site's wheel of the same name.
        # Pyodide tells a wheel by how its address ends.
        "file_name": f"{wheel.name}?{checksum[:8]}.whl",
        "sha256": checksum,
        "package_type": "package",
        "install_dir": "site",
        "imports": [],
        "depends": [],
    }


def copy_distribution(lock: Json, source: Path, folder: Path) -> None:
    """Copy what the course needs of a Pyodide distribution, and cut its lock file down to that."""
    packages = lock["packages"]
    for name in RUNTIME:
        shutil.copy(source / name, folder)

    def provide(names: set[str]) -> None:
        files = {name: source / packages[name]["file_name"] for name in sorted(names)}
        lacking = [name for name, file in files.items() if not file.exists()]
        if "markupsafe" in lacking:  # Jinja2 needs it, and PyPI has no wheel of it for browsers.
            lacking.remove("markupsafe")
            pack_without_extension("markupsafe", folder)
        if lacking:
            download([requirement(packages[name]) for name in lacking], lock["info"], folder)
        for file in filter(Path.exists, files.values()):
            shutil.copy(file, folder)

    wanted = needed_by(FROM_PYODIDE, packages)
    provide(wanted)
    for_drawing = needed_by(["matplotlib"], packages) - wanted
    try:
        provide(for_drawing)
        wanted |= for_drawing
    except subprocess.CalledProcessError:
        print("Neither that Pyodide nor PyPI has matplotlib for it, so `plot` will give tables.")
    lock["packages"] = {name: packages[name] for name in sorted(wanted)}


def gather(lock: Json, pyodide: Path | str, kernel_wheels: Path, folder: Path) -> None:
    """Fill `folder` with wheels and a lock file. `pyodide` is a folder to copy, or an address."""
    folder.mkdir()
    # Pyodide has NetworkX depend on matplotlib, which would then load before the first stepper.
    lock["packages"]["networkx"]["depends"] = []
    lock["packages"]["matplotlib"]["imports"] = []  # site_kernel.py loads it, whole or not at all.
    if isinstance(pyodide, Path):
        copy_distribution(lock, pyodide, folder)
    else:
        for package in lock["packages"].values():
            package["file_name"] = f"{pyodide}/{package['file_name']}"

    # The widgets' Python must match their JavaScript, which comes from this environment.
    pins = [f"{name}=={importlib.metadata.version(name)}" for name in FROM_PYPI]
    download(pins, lock["info"], folder)
    for name in FROM_JUPYTERLITE:
        shutil.copy(next(kernel_wheels.glob(f"{name.replace('-', '_')}-*.whl")), folder)
    build_library(folder)
    add_startup_code(next(folder.glob("astar_lib-*.whl")))

    for wheel in sorted(folder.glob("*.whl")):
        drop_tests(wheel)
        entry = lock_entry(wheel)
        package = lock["packages"].setdefault(entry["name"], entry)
        package.update({key: entry[key] for key in ("version", "file_name", "sha256")})
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
