"""Run the named lessons, or all of them, and save their outputs in the form that is committed."""

import os
import sys
import tempfile
import time
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from scripts.my_lessons import clear_progress, drop_widgets, list_as_published, tags_of  # noqa: E402


def run(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run a lesson as a new student would: in its own folder, with nothing passed yet."""
    client = NotebookClient(
        notebook,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--ext=scripts.telling_stills", "--HistoryManager.hist_file=:memory:"],
    )
    with tempfile.TemporaryDirectory() as progress:
        settings = {"ASTAR_PROGRESS": progress, "PYTHONPATH": str(ROOT)}
        client.execute(cwd=folder, env={**os.environ, **settings})


def in_256_colours(png: str) -> str:
    """A much smaller file, which keeps a lesson small enough for a code host to show."""
    image, file = Image.open(BytesIO(b64decode(png))), BytesIO()
    if image.mode == "P":
        return png
    image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return b64encode(file.getvalue()).decode()


def tidy(notebook: nbformat.NotebookNode) -> None:
    for cell in notebook.cells:
        cell.metadata.pop("collapsed", None)
        cell.metadata.pop("jupyter", None)
        if "spoiler" in tags_of(cell):
            cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                output.data["image/png"] = in_256_colours(png)
                if "alt" not in output.metadata.get("image/png", {}):
                    print(f"This cell's picture has no alt text:\n{cell.source}\n")
    clear_progress(notebook)  # nbval runs a cell that has no count, and compares no output.
    notebook.metadata.pop("widgets", None)
    drop_widgets(notebook)
    notebook.metadata.language_info = {"name": "python"}


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(ROOT.glob("notebooks/*.ipynb")):
        notebook, began = nbformat.read(path, as_version=4), time.perf_counter()
        run(notebook, path.parent)
        tidy(notebook)
        nbformat.write(notebook, path)
        print(f"{path.name}: {time.perf_counter() - began:.1f} s, {path.stat().st_size // 1000} kB")
    if not sys.argv[1:]:
        list_as_published(ROOT)
