#!/usr/bin/env python3
"""`make measure`: how soon the menus open in a home of many recordings. Linux only.

usage: menus.py BLOCKTAPE
"""
import fcntl
import json
import os
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
import zlib
from pathlib import Path

RECORDINGS = 50_000
RUNS = 9
DOWN, LEFT, RIGHT, ENTER, ESCAPE = "\x1b[B", "\x1b[D", "\x1b[C", "\r", "\x1b"
# How far down the group "Your games" each list is from the one before.
LISTS = {"continue": 0, "replays": 1, "insights": 1, "scores": 1}


class Terminal:
    def __init__(self, blocktape: str, home: Path, *arguments: str) -> None:
        self.ours, theirs = os.openpty()
        fcntl.ioctl(self.ours, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.game = subprocess.Popen(
            [blocktape, *arguments, "--terminal"],
            env={"BLOCKTAPE_HOME": str(home), "TERM": "xterm"},
            stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True,
        )
        os.close(theirs)
        # It asks what kind of terminal this is.
        self.wait_for("\x1b[c")
        self.send("\x1b[?62c")

    def send(self, keys: str) -> None:
        os.write(self.ours, keys.encode())

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.ours], [], [], 60)[0], f"{text!r} was never shown"
            seen += os.read(self.ours, 1 << 16)

    def tap(self, keys: list[str]) -> None:
        for key in keys:
            self.send(key)
            while select.select([self.ours], [], [], 0.15)[0]:
                os.read(self.ours, 1 << 16)

    def close(self) -> float:
        """Returns the peak of resident memory, in megabytes."""
        peak = Path(f"/proc/{self.game.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        self.game.terminate()
        self.game.wait()
        os.close(self.ours)
        return int(peak) / 1024


def with_id(recording: bytes, old: int, new: int) -> bytes:
    """The same game under another id; docs/reference/recordings.md has the framing."""
    copy, at = bytearray(recording.replace(struct.pack("<Q", old), struct.pack("<Q", new), 1)), 9
    while at < len(copy):
        end = at + 1 + copy[at]
        copy[end:end + 4] = struct.pack("<I", zlib.crc32(copy[at - 4:at] + copy[at + 1:end]))
        at = end + 4
    return bytes(copy)


def fill(blocktape: str, home: Path) -> None:
    """Every game is unfinished and long enough to continue, which is the most work for the menus."""
    terminal = Terminal(blocktape, home, "play", "--mode", "sprint")
    terminal.wait_for("Hold")
    for keys in ([LEFT] * 3 + [" "], [RIGHT] * 4 + [" "], [" "]) * 4:
        for key in keys:
            terminal.send(key)
            time.sleep(0.12)
    terminal.close()
    listed = subprocess.check_output([blocktape, "list", "--json"], env={"BLOCKTAPE_HOME": str(home)})
    [game] = json.loads(listed)["recordings"]
    assert game["pieces"] == 12
    path = Path(game["path"])
    recording = path.read_bytes()
    for number in range(1, RECORDINGS):
        path.with_stem(f"{path.stem}-{number}").write_bytes(with_id(recording, int(game["id"], 16), number))


def open_the_menus(blocktape: str, home: Path) -> dict[str, float]:
    start = time.monotonic()
    terminal = Terminal(blocktape, home)
    terminal.wait_for(str(RECORDINGS))
    figures = {"title-ms": (time.monotonic() - start) * 1000}
    terminal.tap([DOWN] * 4 + [ENTER])
    for name, steps in LISTS.items():
        terminal.tap([DOWN] * steps)
        start = time.monotonic()
        terminal.send(ENTER)
        # The title stands still, so the next thing drawn is the list.
        terminal.wait_for("\x1b[")
        figures[f"{name}-ms"] = (time.monotonic() - start) * 1000
        terminal.tap([ESCAPE])
        time.sleep(0.2)
    return {**figures, "peak-resident-mb": terminal.close()}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        program = os.path.abspath(sys.argv[1])
        fill(program, Path(scratch))
        cold, *warm = [open_the_menus(program, Path(scratch)) for _ in range(1 + RUNS)]
    for figure, first in cold.items():
        print(f"{figure} {statistics.median(run[figure] for run in warm):.1f}, and {first:.1f} with no index")
