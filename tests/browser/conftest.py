import os
from pathlib import Path

import pytest

from tests.support.site import pyodide_from_npm


@pytest.fixture(scope="session")
def builder():
    """Imported late, because only `start.py site` installs what it needs."""
    from scripts import build_site

    return build_site


@pytest.fixture(scope="session")
def pyodide(builder, tmp_path_factory):
    return pyodide_from_npm(builder.PYODIDE_VERSION, tmp_path_factory.mktemp("npm"))


@pytest.fixture(scope="session")
def site(builder, pyodide, tmp_path_factory):
    """To save building one, name a site that was built with --pyodide in ASTAR_SITE."""
    if ready := os.environ.get("ASTAR_SITE"):
        return Path(ready)
    folder = tmp_path_factory.mktemp("host") / "course"
    builder.main(["--out", str(folder), "--pyodide", str(pyodide)])
    return folder
