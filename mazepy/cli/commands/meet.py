"""`mazepy meet`."""

from argparse import ArgumentParser, Namespace

from mazepy import meeting, narration
from mazepy.cli.console import progress_bar, remark, say, say_json
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.rules import add_rule, read_rule
from mazepy.cli.writing import add_output, check_output, save_output
from mazepy.meeting import Trail
from mazepy.messages import msg

SUMMARY = msg("walk two wall followers towards each other")
LONGEST_PRINTED_TRAIL = 40


def add_options(options: ArgumentParser) -> None:
    add_maze(options)
    add_rule(options)
    add_output(options, msg("also save the maze with both trails"))


def meet(arguments: Namespace) -> None:
    check_output(arguments)
    rule, reading = read_rule(arguments), read_maze(arguments)
    maze = reading.maze
    with progress_bar(msg("Walking"), None):
        walk = meeting.meet(maze, rule=rule)
    save_output(walk, arguments)
    if aside := narration.on_ends(maze):
        remark(aside)
    if arguments.json:
        result = {"outcome": walk.outcome, "step": walk.step, "cell": walk.cell}
        say_json(maze_facts(reading) | result)
    else:
        headline, detail = narration.outcome(walk)
        say(f"{headline}. {detail}\nA: {_cells(walk.trail_a)}\nB: {_cells(walk.trail_b)}")


def _cells(trail: Trail) -> str:
    cells = " ".join(f"({row},{col})" for row, col in trail[: LONGEST_PRINTED_TRAIL + 1])
    return f"{cells} ..." if trail.steps > LONGEST_PRINTED_TRAIL else cells
