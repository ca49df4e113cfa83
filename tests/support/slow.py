"""Split the samples of one test between `start.py test` and the slow run."""

import pytest


def slow_except(samples, *quick):
    """Parameters for a test, of which only the `quick` ones are not marked slow."""
    assert all(sample in samples for sample in quick)
    return [s if s in quick else pytest.param(s, marks=pytest.mark.slow) for s in samples]
