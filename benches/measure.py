#!/usr/bin/env python3
"""`make measure`: the figures that need the real program, in a real window. Linux only.

usage: measure.py BLOCKTAPE
"""
import ctypes
import json
import mmap
import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEFT, RIGHT, SPACE, ESCAPE = 113, 114, 65, 9
# Five O pieces fill two rows, so these shifts play on for ever.
SHIFTS = (-4, -2, 0, 2, 4)
PIECE_SECONDS = 0.5
MINUTE = 60
# An O in the modern look, as blue, green and red.
YELLOW = bytes((66, 222, 250))


class Desktop:
    """An X server whose pixels are read straight from memory, and whose keys are faked by XTEST."""

    def __init__(self, folder: Path) -> None:
        options = ["-displayfd", "1", "-screen", "0", "400x750x24", "-nolisten", "tcp", "-fbdir", str(folder)]
        self.server = subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self.server.stdout
        self.name = ":" + self.server.stdout.readline().decode().strip()
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(self.name.encode()))
        with open(folder / "Xvfb_screen0", "rb") as screen:
            self.screen = mmap.mmap(screen.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self.screen[:100])
        self.start, self.stride = header[0] + 12 * header[19], header[12]

    def tap(self, key: int) -> None:
        for down in (True, False):
            self.xtest.XTestFakeKeyEvent(self.display, key, down, 0)
        self.x11.XFlush(self.display)

    def piece_covers(self, column: int) -> bool:
        x = 2 * (46 + 12 * column)
        offsets = (self.start + 2 * (82 + 12 * row) * self.stride + 4 * x for row in range(12))
        return any(self.screen[offset:offset + 3] == YELLOW for offset in offsets)


def cpu_seconds(process: int) -> float:
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def sleep_until(deadline: float) -> None:
    time.sleep(max(0.0, deadline - time.monotonic()))


def play_a_minute(desktop: Desktop) -> float:
    """Returns the seconds from the first drop to the last."""
    start, drops = time.monotonic(), []
    for piece in range(int(MINUTE / PIECE_SECONDS) + 1):
        shift = SHIFTS[piece % len(SHIFTS)]
        for _ in range(abs(shift)):
            time.sleep(0.07)
            desktop.tap(LEFT if shift < 0 else RIGHT)
        sleep_until(start + (piece + 1) * PIECE_SECONDS)
        desktop.tap(SPACE)
        drops.append(time.monotonic())
    return drops[-1] - drops[0]


def key_to_pixel(desktop: Desktop) -> list[float]:
    delays, chance = [], random.Random(1)
    for key, column in [(LEFT, 3), (RIGHT, 5)] * 50:
        time.sleep(chance.uniform(0.03, 0.07))
        start = time.monotonic()
        desktop.tap(key)
        while not desktop.piece_covers(column):
            assert time.monotonic() - start < 1, "the piece did not move"
            time.sleep(0.0002)
        delays.append(time.monotonic() - start)
    return delays


def drop_ticks(blocktape: str, recording: Path) -> list[int]:
    lines = subprocess.check_output([blocktape, "log", recording, "--json"], text=True).splitlines()
    return [lock["tick"] for lock in map(json.loads, lines) if "drop" in lock["actions"]]


def window(blocktape: str, folder: Path) -> None:
    start, recording = folder / "start.script", folder / "played.replay"
    start.write_text("rules modern mode ultra pieces " + "O" * 200)
    (folder / "alsa.conf").write_text("pcm.default { type null }")
    desktop = Desktop(folder)
    variables = {"DISPLAY": desktop.name, "BLOCKTAPE_HOME": str(folder), "ALSA_CONFIG_PATH": str(folder / "alsa.conf")}
    game = subprocess.Popen([blocktape, "play", "--from", start, "--record", recording], env=variables, stdout=subprocess.DEVNULL)
    try:
        focus = "xdotool search --sync --onlyvisible --name ^blocktape windowmove 0 0 windowfocus --sync"
        subprocess.run(focus.split(), env={**os.environ, **variables}, check=True)
        time.sleep(0.5)
        # A game that is taken over waits for a key, and then counts down.
        desktop.tap(SPACE)
        time.sleep(2)
        before = cpu_seconds(game.pid)
        seconds = play_a_minute(desktop)
        playing = (cpu_seconds(game.pid) - before) / (seconds + PIECE_SECONDS)
        time.sleep(0.2)
        delays = sorted(key_to_pixel(desktop))
        desktop.tap(ESCAPE)
        before = cpu_seconds(game.pid)
        time.sleep(10)
        paused = (cpu_seconds(game.pid) - before) / 10
        resident = int(Path(f"/proc/{game.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    finally:
        for process in (game, desktop.server):
            process.terminate()
            process.wait()
    drops = drop_ticks(blocktape, recording)
    print(f"ticks-a-second {(drops[-1] - drops[0]) / seconds:.3f}")
    print(f"key-to-pixel-ms median {statistics.median(delays) * 1000:.1f}, worst {delays[-1] * 1000:.1f}")
    print(f"percent-of-a-core playing {playing * 100:.2f}, paused {paused * 100:.2f}")
    print(f"peak-resident-mb {resident / 1024:.1f}")


def cost(command: list[str]) -> tuple[float, float]:
    """Seconds and peak megabytes, by GNU time: a child of ours would count our own memory."""
    start = time.monotonic()
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.monotonic() - start, int(done.stderr.split()[-1]) / 1024


def long_game(blocktape: str, path: Path, pieces: int) -> str:
    moves = [f"{'left' if shift < 0 else 'right'} {abs(shift)} wait 29 drop\n" for shift in SHIFTS]
    script = f"rules modern pieces {'O' * pieces}\n" + "".join(moves) * (pieces // len(moves))
    subprocess.run([blocktape, "convert", "-", path], input=script, text=True, check=True)
    assert json.loads(subprocess.check_output([blocktape, "show", path, "--json"]))["pieces"] == pieces
    return str(path)


def growth(blocktape: str, folder: Path) -> None:
    costs: dict[str, list[tuple[float, float]]] = {}
    usual = Path(long_game(blocktape, folder / "usual.replay", 1000)).read_bytes()
    for size in (1000, 10000):
        game, games = long_game(blocktape, folder / f"{size}.replay", size), folder / str(size) / "replays"
        games.mkdir(parents=True)
        for number in range(size):
            (games / f"{number}.replay").write_bytes(usual)
        for name, command in {
            "verify-folder": [blocktape, "verify", str(games)],
            "list-folder": ["env", f"BLOCKTAPE_HOME={games.parent}", blocktape, "list"],
            "convert-game": [blocktape, "convert", game, "-"],
            "gif-of-game": [blocktape, "export", game, str(folder / f"{size}.gif")],
        }.items():
            costs.setdefault(name, []).append(cost(command))
    for name, ((small, small_mb), (large, large_mb)) in costs.items():
        print(f"{name} {large / small:.1f}x the time ({large:.2f} s), {small_mb:.1f} to {large_mb:.1f} MB")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        window(os.path.abspath(sys.argv[1]), Path(scratch))
        growth(os.path.abspath(sys.argv[1]), Path(scratch))
