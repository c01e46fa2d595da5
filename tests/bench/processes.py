"""Times whole processes, and writes their large inputs."""
import os
import subprocess
import time
from collections import namedtuple
from pathlib import Path
from statistics import median

from harness import BUILD

CTL = BUILD / "ctl"
OUTPUT = Path("output")
ENOUGH_SECONDS, FEWEST_RUNS, MOST_RUNS = 1, 3, 15

Cost = namedtuple("Cost", "seconds bytes")


def run_seconds(command, **environment):
    """One run's wall time. It writes to the file OUTPUT: grep stops early on /dev/null."""
    with OUTPUT.open("wb") as output:
        start = time.perf_counter()
        result = subprocess.run(list(map(str, command)), stdout=output, stderr=subprocess.PIPE,
                                env=os.environ | environment, text=True)
        elapsed = time.perf_counter() - start
    if result.returncode:
        raise subprocess.SubprocessError(f"{command} gave {result.returncode}: {result.stderr}")
    return elapsed


def settled(timed):
    """The median of what `timed` returns, over as many runs as fit in about a second, or three."""
    times = [timed()]
    while len(times) < FEWEST_RUNS or (sum(times) < ENOUGH_SECONDS and len(times) < MOST_RUNS):
        times.append(timed())
    return median(times)


def seconds(*command, **environment):
    return settled(lambda: run_seconds(command, **environment))


def cost(*command):
    """Time and peak resident memory. GNU time measures it, as a child of this process would start
    with this one's peak."""
    elapsed = seconds("time", "-f", "%M", "-o", "peak", *command)
    return Cost(elapsed, 1024 * int(Path("peak").read_text()))


def size(count):
    return f"{count / 2 ** 20:.1f} MiB"


def save(name, examples):
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(f"{word}\t{label}\n" for word, label in examples)
    return name


def save_repeated(name, lines, times):
    block = "".join(line + "\n" for line in lines).encode()
    with open(name, "wb") as file:
        for _ in range(times):
            file.write(block)
    return name
