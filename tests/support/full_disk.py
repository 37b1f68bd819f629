"""A disk on which no file can grow."""

from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    """Only the start of a file can be overwritten, which leaves the database no way to write a page."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
