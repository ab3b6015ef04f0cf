#!/usr/bin/env python3
"""Part of `make bots`: how quick the solver and the coach are.

usage: solver.py BLOCKTAPE
"""
import statistics
import subprocess
import sys
import time


def wall_milliseconds(command: list[str], script: str) -> float:
    start = time.monotonic()
    subprocess.run(command, input=script, text=True, capture_output=True, check=True)
    return 1000 * (time.monotonic() - start)


def main(blocktape: str) -> None:
    puzzles = [f"rules modern seed {seed} goal all-clear yes within 10" for seed in range(1, 101)]
    times = sorted(wall_milliseconds([blocktape, "solve", "-"], puzzle) for puzzle in puzzles)
    print(f"first-all-clear-ms median {statistics.median(times):.1f}, worst {times[-1]:.0f}", flush=True)
    sprint = subprocess.check_output([blocktape, "bot", "-", "--mode", "sprint", "--effort", "1"], text=True)
    print(f"review-of-a-sprint-ms {wall_milliseconds([blocktape, 'review', '-'], sprint):.0f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
