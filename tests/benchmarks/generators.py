"""How long each generator takes over a large maze."""

from time import process_time

from mazepy.generators import GENERATORS, generate

SIDE = 1023


def main():
    print(f"| Generator, {SIDE}x{SIDE} | CPU seconds | Ratio to backtracker |")
    print("|---|--:|--:|")
    seconds = {}
    for name in GENERATORS:
        began = process_time()
        generate(*[SIDE | (name == "micromouse")] * 2, name, seed=1)
        seconds[name] = process_time() - began
        print(f"| {name} | {seconds[name]:.2f} | {seconds[name] / seconds['backtracker']:.1f} |")
