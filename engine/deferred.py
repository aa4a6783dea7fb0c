"""Libraries that load at their first use. Together they take a second, and the home page needs none of them."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class _Deferred:
    """Unlike importlib's LazyLoader in Python 3.11, this is safe between threads."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    import jinja2
    import numpy as np
    import pandas as pd
    import plotly.graph_objects as go
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv as arrow_csv
    import pyarrow.parquet as pq
    import rapidfuzz
else:
    jinja2 = _Deferred("jinja2")
    np = _Deferred("numpy")
    pd = _Deferred("pandas")
    go = _Deferred("plotly.graph_objects")
    pa = _Deferred("pyarrow")
    pc = _Deferred("pyarrow.compute")
    arrow_csv = _Deferred("pyarrow.csv")
    pq = _Deferred("pyarrow.parquet")
    rapidfuzz = _Deferred("rapidfuzz")

__all__ = ["arrow_csv", "go", "jinja2", "np", "once", "pa", "pc", "pd", "pq", "rapidfuzz"]


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Like functools.cache, but threads that ask at the same time wait for one of them to load it."""
    cached: Callable[..., T] = cache(load)
    lock = threading.RLock()

    @wraps(load)
    def locked(*args: P.args, **kwargs: P.kwargs) -> T:
        with lock:
            return cached(*args, **kwargs)

    return locked
