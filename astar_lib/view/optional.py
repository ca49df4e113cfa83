"""Choose the painter. matplotlib is slow to import, and in a browser it is a large download.

Only painter.py imports it at the top, and that file is imported only to draw.
"""

import sys
from importlib.util import find_spec

IN_BROWSER = sys.platform == "emscripten"  # The site's build sets it too.


def has_matplotlib() -> bool:
    """Whether matplotlib paints the scenes. In a browser it never does, even once it is loaded."""
    return not IN_BROWSER and find_spec("matplotlib") is not None
