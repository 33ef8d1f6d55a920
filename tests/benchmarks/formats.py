"""Reading and writing a 1024 x 1024 maze, beside the plain tools for the same files."""

import csv
import io
import json
import random
import time

from mazepy import Maze
from mazepy.formats import render
from mazepy.guessing import read

SIDE = 1024


def seconds(work):
    times = []
    for _ in range(3):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def plain_grid(data):
    return [[char == "#" for char in line] for line in data.decode().splitlines()]


def plain_csv(data):
    return [list(map(int, row)) for row in csv.reader(io.StringIO(data.decode()))]


def plain_picture(data):
    from PIL import Image

    return Image.open(io.BytesIO(data)).convert("RGBA")


BASELINES = {
    "text": ("a list comprehension", plain_grid),
    "csv": ("csv.reader and int", plain_csv),
    "json": ("json.loads", json.loads),
    "map": ("a list comprehension", plain_grid),
    "png": ("Pillow's decoding", plain_picture),
}


def main():
    noise = random.Random(1).randbytes(SIDE * SIDE - 2).translate(b"\0\1\1\1" * 64)
    maze = Maze(SIDE, SIDE, b"\1" + noise + b"\1", (0, 0), (SIDE - 1, SIDE - 1))
    print("| Format | Size | Write | Read | Parsing alone, by | Read / parsing alone |")
    print("|---|---|---|---|---|---|")
    for format, (name, baseline) in BASELINES.items():
        data = render(maze, format).data
        writing = seconds(lambda format=format: render(maze, format))
        reading = seconds(lambda data=data: read(data))
        parsing = seconds(lambda data=data, baseline=baseline: baseline(data))
        print(
            f"| {format} | {len(data) / 1e6:.1f} MB | {writing * 1000:.0f} ms "
            f"| {reading * 1000:.0f} ms | {name} | {reading / parsing:.2f} |"
        )
