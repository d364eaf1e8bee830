"""Timing, and writing figures."""

import gc
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent


def timed(work, budget=1.0):
    """The best time of as many runs as fit the budget, and the result."""
    gc.collect()
    times = []
    while sum(times) < budget and len(times) < 500:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def turn(work):
    """One contender's turn in a `race`."""
    return lambda: timed(work, 0.3)


def race(*turns, rounds=3):
    """Each contender's best time and result. They take turns, since a machine's speed drifts."""
    results = [[each() for each in turns] for _ in range(rounds)]
    return [min(own, key=lambda result: result[0]) for own in zip(*results)]


def process(*command):
    """Work that runs a program, and gives what it prints."""
    arguments = list(map(str, command))
    return lambda: subprocess.run(arguments, capture_output=True, check=True, text=True).stdout


def puretree(*arguments):
    return process(sys.executable, "-m", "puretree", *arguments)


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def ratio(theirs, ours):
    return f"{theirs / ours:.2f}"


def added_memory(work):
    """The most memory that some work adds to this process, as Linux reports it."""

    def resident(field):
        return 1024 * int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    before = resident("VmRSS:")
    work()
    return resident("VmHWM:") - before
