#!/usr/bin/env python3
"""`make bots`: how well the bot plays, how quick the solver and the coach are, and at what cost.

usage: bots.py BLOCKTAPE [RIVAL]

RIVAL is the command of a bot that speaks the Tetris Bot Protocol. It gets as many milliseconds to
think as ours took.
"""
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# The trainer plays on seeds from 2^63 up, and reports its progress on seeds from 1000.
SEEDS = range(1, 21)
TRIALS = {
    "attack": ["--mode", "practice", "--pieces", "375"],
    "dig": ["--garbage", "100", "--pieces", "1000"],
    "sprint": ["--mode", "sprint"],
}


@dataclass
class Result:
    pieces: int
    attack: int
    keys: int
    is_lost: bool
    seconds: float


def processor_seconds() -> float:
    """Of every process that has been waited for, so a rival's time counts too."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(blocktape: str, game: Path, options: list[str]) -> Result:
    before = processor_seconds()
    played = subprocess.run([blocktape, "bot", game, "--force", *options], capture_output=True, check=False)
    seconds = processor_seconds() - before
    state = json.loads(subprocess.check_output([blocktape, "show", game, "--json"]))
    locks = map(json.loads, subprocess.check_output([blocktape, "log", game, "--json"]).splitlines())
    keys = sum(not action.startswith("+") for lock in locks for action in lock["actions"])
    return Result(state["pieces"], state["attack"], keys, state["status"] == "over" or played.returncode != 0, seconds)


def report(name: str, results: list[Result]) -> float:
    """Returns the milliseconds a piece."""
    pieces = sum(result.pieces for result in results)
    milliseconds = 1000 * sum(result.seconds for result in results) / pieces
    print(
        f"{name}: {sum(result.is_lost for result in results)} of {len(results)} lost, "
        f"{pieces / len(results):.1f} pieces a game, "
        f"attack {sum(result.attack for result in results) / pieces:.3f} and "
        f"keys {sum(result.keys for result in results) / pieces:.2f} a piece, at {milliseconds:.1f} ms",
        flush=True,
    )
    return milliseconds


def wall_milliseconds(command: list[str], script: str) -> float:
    start = time.monotonic()
    subprocess.run(command, input=script, text=True, capture_output=True, check=True)
    return 1000 * (time.monotonic() - start)


def main(blocktape: str, rival: str | None, game: Path) -> None:
    puzzles = [f"rules modern seed {seed} goal all-clear yes within 10" for seed in range(1, 101)]
    times = sorted(wall_milliseconds([blocktape, "solve", "-"], puzzle) for puzzle in puzzles)
    print(f"first-all-clear-ms median {statistics.median(times):.1f}, worst {times[-1]:.0f}", flush=True)
    for name, options in TRIALS.items():
        games = [[*options, "--seed", str(seed)] for seed in SEEDS]
        milliseconds = report(name, [play(blocktape, game, it) for it in games])
        if rival:
            guest = ["--tbp", rival, "--think", str(round(milliseconds))]
            report(f"{name}, rival", [play(blocktape, game, it + guest) for it in games])
    sprint = subprocess.check_output([blocktape, "bot", "-", "--mode", "sprint", "--effort", "1"], text=True)
    print(f"review-of-a-sprint-ms {wall_milliseconds([blocktape, 'review', '-'], sprint):.0f}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2] if len(sys.argv) == 3 else None, Path(scratch) / "game.replay")
