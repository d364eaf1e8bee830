"""Timing, and writing figures."""

import gc
import time


def timed(work, budget=1.0):
    """The best time of as many runs as fit the budget, and the result."""
    gc.collect()
    times = []
    while sum(times) < budget and len(times) < 500:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def ratio(theirs, ours):
    return f"{theirs / ours:.2f}"
