"""Timing whole processes."""

import os
import platform
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

TIERLEARN = Path(sys.executable).with_name("tierlearn")
# A normal install keeps its bytecode.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def once(command, **options):
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": ENVIRONMENT}
    process = subprocess.Popen(list(map(str, command)), **quiet | options)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def timed(*arguments, repeat=True):
    """The cost of a tierlearn command: the median of five runs, or one run if that takes 3 s."""
    costs = [once([TIERLEARN, *arguments])]
    if repeat and costs[0].seconds < 3:
        costs += [once([TIERLEARN, *arguments]) for _ in range(4)]
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def call_seconds(setup, call):
    """The time of one call of the API, in a process that has done the imports and the setup."""
    program = (
        f"import time, scipy.optimize, tierlearn as t\n{setup}\n"
        f"start = time.perf_counter()\n{call}\nprint(time.perf_counter() - start)"
    )
    command = [sys.executable, "-c", program]
    return float(subprocess.check_output(command, env=ENVIRONMENT, stderr=subprocess.DEVNULL))


def hardware():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next(line.split(":")[1].strip() for line in lines if "model name" in line)
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
