"""Set the course up in .venv, then open the first lesson or, given `test`, run the tests.

Any further arguments go to JupyterLab or to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    """Do nothing if these requirements are in place, so that a second start needs no network."""
    lists = [(HERE / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    wanted, stamp = b"".join([bytes(HERE), *lists]), HOME / "installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. The first time, this takes a minute or two.", flush=True)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"], cwd=HERE):
        sys.exit("The installation failed. The lines above say why.")
    stamp.write_bytes(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install()
    if arguments[:1] == ["test"]:
        command = ["pytest", *arguments[1:]]
    else:
        command = ["jupyterlab", "notebooks/00_start_here.ipynb", f"--notebook-dir={HERE}"]
        if os.name != "nt" and os.geteuid() == 0:
            command.append("--allow-root")  # In a container, root is often the only user.
        command += arguments
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    process = subprocess.Popen([PYTHON, "-m", *command], cwd=HERE, env={**os.environ, "PATH": path})
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            pass  # The child has had the Ctrl+C too, and JupyterLab asks before it stops.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
