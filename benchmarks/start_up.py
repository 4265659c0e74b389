"""Times how long `bingo --help` takes to answer."""

import statistics
import subprocess
import sys
import timeit
from pathlib import Path

COMMAND = [Path(sys.executable).with_name("bingo"), "--help"]

if __name__ == "__main__":
    runs = timeit.repeat(lambda: subprocess.check_output(COMMAND), number=1, repeat=20)
    print(f"bingo --help: median {statistics.median(runs):.3f} s, slowest {max(runs):.3f} s")
