"""Timing and printing, shared by the benchmarks."""

import math
import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def show(what: str, figure: str, baseline: str = "") -> None:
    print(f"  {what:<58}{figure:<26}{baseline}".rstrip(), flush=True)
