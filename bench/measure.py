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
