"""What the benchmarks share: running a command and timing it."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINGO = [sys.executable, "-m", "bingo"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


def seconds(
    *command: object, cwd: Path = ROOT, stdin: bytes = b"", env: Mapping[str, str] = ENVIRONMENT
) -> float:
    """Wall time of a command, which must succeed."""
    start = time.perf_counter()
    subprocess.run(
        list(map(str, command)), input=stdin, cwd=cwd, env=env, check=True, capture_output=True
    )
    return time.perf_counter() - start


def seconds_and_megabytes(*command: object, cwd: Path = ROOT) -> tuple[float, float]:
    """Wall time and peak resident memory of a command, which must succeed."""
    # A child's peak starts from its parent's size, so a small go-between does the measuring.
    probe = (
        "import os, sys, time; start = time.perf_counter();"
        "_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0);"
        "print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr);"
        "sys.exit(bool(status))"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", probe, *map(str, command)],
        cwd=cwd,
        env=ENVIRONMENT,
        check=True,
        capture_output=True,
    )
    elapsed, kilobytes = done.stderr.split()[-2:]
    return float(elapsed), int(kilobytes) / 1024
