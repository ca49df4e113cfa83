"""Read an answer as people type it."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from ...nodes import Node
from ...view.narration import listing

JOINING_WORDS = {"AND", "THEN", "TO", "STEP"}
WORKING = r"\b[FGH] *= *[\d.]+"  # such as "G = 7" beside a node


class Unreadable(Exception):
    """An answer cannot be judged, and this says why. With no message, no answer was given."""


def text_of(answer: object) -> str:
    """An answer of any type, in capitals. A lesson leaves `...` or None to be filled in.

    >>> text_of([("s", "a"), ("b", "t")]), text_of([]), text_of([...]), text_of(7)
    ('S A B T', 'NONE', '', '7')
    """
    if answer is None or answer is ...:
        return ""
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return " ".join([text_of(part) for part in answer] or ["NONE"])
    return " ".join(unicodedata.normalize("NFKC", str(answer)).upper().split())


def nodes_in(text: str, nodes: Collection[Node], goal: Node) -> list[Node]:
    """The nodes named. Arrows, commas, numbers and working only separate them.

    >>> nodes_in("1. S, THEN B(G=7) A -> T", "SABT", "T"), nodes_in("SBG", "SABT", "T")
    (['S', 'B', 'A', 'T'], ['S', 'B', 'T'])
    """
    # Unless a node is called G, whoever writes it means the goal.
    names = {"G": goal} | {text_of(node): node for node in nodes}
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    letter = r"\w" if re.search(r"\d", name) else r"[^\W\d_]"
    # Names of one letter need nothing between them.
    run = f"(?:{name})+" if max(map(len, names)) == 1 else f"(?:{name})"
    found = []
    for known, other in re.findall(f"({run})(?!{letter})|({letter}+)", re.sub(WORKING, " ", text)):
        if other and other not in JOINING_WORDS:
            on_map = listing(sorted(map(str, nodes)), 8)
            raise Unreadable(f"{other} is not on this map, which has {on_map}.")
        found += [names[each] for each in re.findall(name, known)]
    if not found:
        raise Unreadable
    return found
