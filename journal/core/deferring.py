"""Naming what a module holds without loading it yet.

A game names its screen, its recap and its reflection, none of which `journal add` needs.
"""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Any


class DeferredModule:
    """Stands in for a module that a type checker sees imported in the usual way.

    Keep it to a function. As a package's own name it would hide the real module.
    """

    def __init__(self, path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> "_Deferred":
        return _Deferred(self._path, name)


class _Deferred:
    """Stands in for a function, a mapping or a record, and loads its module when it is used."""

    def __init__(self, path: str, name: str) -> None:
        self._path, self._name = path, name

    @cached_property
    def _real(self) -> Any:
        return getattr(import_module(self._path), self._name)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._real(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __getitem__(self, key: object) -> Any:
        return self._real[key]

    def __iter__(self) -> Iterator[Any]:
        yield from self._real
