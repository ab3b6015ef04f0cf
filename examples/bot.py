#!/usr/bin/env python3
"""A small bot that speaks the Tetris Bot Protocol. It never holds, and only drops straight down.

Try it: blocktape bot game.replay --mode sprint --tbp "python3 examples/bot.py"
"""
import json
import sys
from collections.abc import Iterator
from typing import Any

Cells = set[tuple[int, int]]
Location = dict[str, Any]

# Besides (0, 0), facing north, with y counting up from the floor.
SHAPES = {
    "I": [(-1, 0), (1, 0), (2, 0)], "O": [(1, 0), (0, 1), (1, 1)], "T": [(-1, 0), (1, 0), (0, 1)],
    "J": [(-1, 0), (1, 0), (-1, 1)], "L": [(-1, 0), (1, 0), (1, 1)],
    "S": [(-1, 0), (0, 1), (1, 1)], "Z": [(1, 0), (0, 1), (-1, 1)],
}
ORIENTATIONS = ["north", "east", "south", "west"]


def cells(location: Location) -> Cells:
    shape = [(0, 0), *SHAPES[location["type"]]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        shape = [(y, -x) for x, y in shape]
    return {(location["x"] + x, location["y"] + y) for x, y in shape}


def drops(stack: Cells, piece: str) -> Iterator[Location]:
    for orientation in ORIENTATIONS:
        for column in range(10):
            resting = None
            for row in range(22, -1, -1):
                location = {"type": piece, "orientation": orientation, "x": column, "y": row}
                if any(not 0 <= x < 10 or y < 0 or (x, y) in stack for x, y in cells(location)):
                    break
                resting = location
            if resting:
                yield resting


def placed(stack: Cells, location: Location) -> Cells:
    stack = stack | cells(location)
    full = {y for _, y in cells(location) if all((x, y) in stack for x in range(10))}
    return {(x, y - sum(row < y for row in full)) for x, y in stack if y not in full}


def badness(stack: Cells) -> int:
    heights = [max((y + 1 for x, y in stack if x == column), default=0) for column in range(10)]
    steps = sum(abs(heights[x] - heights[x + 1]) for x in range(9))
    return 8 * (sum(heights) - len(stack)) + 2 * steps + sum(y for _, y in stack) // 2


def send(**message: object) -> None:
    print(json.dumps(message), flush=True)


stack: Cells = set()
queue: list[str] = []
send(type="info", name="example", version="1", author="the blocktape project", features=[])
for message in map(json.loads, sys.stdin):
    if message["type"] == "rules":
        send(type="ready")
    elif message["type"] == "start":
        stack = {(x, y) for y, row in enumerate(message["board"]) for x, cell in enumerate(row) if cell}
        queue = message["queue"]
    elif message["type"] == "suggest":
        best_first = sorted(drops(stack, queue[0]), key=lambda it: badness(placed(stack, it)))
        send(type="suggestion", moves=[{"location": it, "spin": "none"} for it in best_first])
    elif message["type"] == "play":
        stack, queue = placed(stack, message["move"]["location"]), queue[1:]
    elif message["type"] == "new_piece":
        queue.append(message["piece"])
    elif message["type"] == "quit":
        break
