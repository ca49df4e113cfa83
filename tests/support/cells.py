"""Pick out a notebook's cells, and read their outputs."""

import re


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def checks(notebook):
    pattern = re.compile(r"(?m)^exercises\.\w+\.check\(")
    return [cell for cell in code_cells(notebook) if pattern.search(cell.source)]


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", [])


def texts(cell):
    return "".join(
        each.text if "text" in each else each.data["text/plain"] for each in cell.outputs
    )
