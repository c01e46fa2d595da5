"""What the benchmarks share: timing, and printing a ratio beside its target."""
import statistics
import subprocess
import time

from harness import BUILD


def median_seconds(action, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def warm_fit_seconds(runs, config, file, *settings):
    """The median time of ctl_learn in one process. A config of "-" is the default."""
    command = [BUILD / "tests" / "fit_time", str(runs), config, file, *settings]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def heading(title, *columns):
    print(f"\n### {title}\n\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(target, met):
    return target if met else f"{target} (missed)"


def speed_heading(title):
    heading(title, "work", "Conceptree", "peer", "times faster", "target")


def speed_row(work, ours, peer, target=None):
    ratio = peer / ours
    row(work, duration(ours), duration(peer), f"{ratio:.1f}",
        verdict(target, ratio >= target) if target else "")
