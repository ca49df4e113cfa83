"""The questions of a test, seeded by a secret so that nobody can work them out beforehand."""

import secrets
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from ..readers.files import read_text
from .practice.base import Question
from .practice.questions import question


def choose_secret(secret: str | None, file: Path) -> tuple[str, dict[Path, bytes]]:
    """The secret given, or else the file's, or else a new one. A new one comes with its file."""
    if secret is None and not file.exists():
        secret = secrets.token_hex(12)
        return secret, {file: f"{secret}\n".encode()}
    if secret is None:
        secret = read_text(file).strip()
        print(f"Using {file}, with its old questions. A new test needs a new --out.")
    if not secret.strip():
        raise ValueError("The secret is empty. Choose some words that students will not guess.")
    return secret, {}


def class_questions(names: Sequence[str], secret: str, kind: str = "astar") -> Iterator[Question]:
    """A question for each name, seeded by the secret and that name.

    Namesakes are told apart by their order. No one is given a map that is already in use.
    """
    tries, maps = Counter[str](), set[str]()

    def next_seed(name: str) -> str:
        tries[name.casefold()] += 1
        return f"{secret}\n{name.casefold()}\n{tries[name.casefold()]}"

    # Inventing a map takes twice as long as drawing it, so other processes do that meanwhile.
    pool = ProcessPoolExecutor(
        3, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        questions = pool.map(question, map(next_seed, names), repeat(kind))
        for name, q in zip(names, questions, strict=True):
            while q.map_in_words in maps:
                q = question(next_seed(name), kind)
            maps.add(q.map_in_words)
            yield q
    finally:
        pool.shutdown(cancel_futures=True)
