"""Choose the lessons that Jupyter may trust. In other notebooks it restores no saved stepper.

Scripts in the outputs of a trusted notebook run as soon as it is opened. So a lesson is chosen
only if it is exactly what the course handed out, or if none of its outputs can hold a script.
"""

import re
from pathlib import Path

from . import my_lessons
from .my_lessons import Json

PICTURES_AND_TEXT = {"text/plain", "text/latex", "image/png", "image/jpeg"}
MARKUP = {"text/html", "text/markdown"}
TAGS = "a|b|br|code|details|div|i|img|li|ol|p|pre|progress|span|style|summary|ul"
TAGS += "|table|thead|tbody|tr|th|td"
ATTRIBUTES = "alt|class|colspan|height|max|open|src|style|title|value|width"
# A link may go only to a file beside the lesson, so its address has no ":", even as "&#58;".
HARMLESS_TAG = re.compile(
    rf"""</?({TAGS})(\s+({ATTRIBUTES})(="[^"<>]*"|='[^'<>]*')?|\s+href=["'][\w./#-]*["'])*\s*/?>"""
)
ANY_TAG = re.compile(r"<[a-zA-Z/!?]")


def is_harmless(kind: str, data: str | list[str]) -> bool:
    if kind in MARKUP:
        return not ANY_TAG.search(HARMLESS_TAG.sub(" ", "".join(data)))
    return kind in PICTURES_AND_TEXT


def has_no_script(notebook: Json) -> bool:
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    return "widgets" not in notebook.get("metadata", {}) and all(
        is_harmless(*item) for output in outputs for item in output.get("data", {}).items()
    )


def lessons_to_trust(root: Path) -> list[Path]:
    folder, chosen = root / "my_lessons", []
    record = my_lessons.read_json(folder / my_lessons.HANDED_OUT)
    for copy in my_lessons.lessons_in(folder):
        source, content = root / "notebooks" / copy.name, copy.read_bytes()
        notebook, untouched = my_lessons.parse(content), record.get(copy.name, {}).get("untouched")
        if not (notebook and untouched and source.is_file()):
            continue
        is_unchanged = my_lessons.cells_fingerprint(notebook) == untouched
        if has_no_script(notebook) or (is_unchanged and content == my_lessons.student_copy(source)):
            chosen.append(copy)
    return chosen
