"""`mazepy check`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import get_args

from mazepy.autograding import RANGES, check_range
from mazepy.checking.answers import KINDS
from mazepy.checking.conventions import Brief, checked_parts
from mazepy.checking.tasks import TASKS, Ends, Moves, Task, with_sides
from mazepy.cli.options import add_base
from mazepy.errors import MazeError
from mazepy.files import check_writable
from mazepy.messages import listed, msg

SUMMARY = msg("check programs against many mazes, each confined to a scratch folder")
SOME_FAILED = 1
_RULES = ("terrain", "moves", "small", "square", "border", "ends")  # options named as in a task
_REPORTS = {"csv": ".csv", "junit": ".xml", "gradescope": ".json"}


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help=msg("a program in Python, C, C++, Java or JavaScript, or a folder that holds one"),
    )
    add(
        "--run",
        action="append",
        default=[],
        dest="commands",
        metavar="COMMAND",
        help=msg("a program in any language, which reads mazes and writes answers (repeatable)"),
    )
    add(
        "--kind",
        choices=KINDS,
        help=msg("the function to check (default: the first of these defined)"),
    )
    add(
        "--task",
        metavar="NAME|FILE.toml",
        help=msg("an assignment's file or link, or whose rules hold: {names}", names=listed(TASKS)),
    )
    add(
        "--mazes",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help=msg("try these mazes, and no others"),
    )
    add(
        "--convention",
        action="append",
        default=[],
        metavar="PART=VALUE",
        help=msg("correct how the program is called or read, as in wall=0 (repeatable)"),
    )
    rule = options.add_argument_group(msg("rules that differ from the task's")).add_argument
    rule("--terrain", action="store_true", help=msg("also try mazes with costs"))
    rule("--moves", choices=get_args(Moves), help=msg("the steps that a route may take"))
    rule(
        "--diagonal",
        action="store_const",
        dest="moves",
        const="diagonal",
        help=msg("the same as --moves diagonal"),
    )
    rule("--any-route", action="store_true", help=msg("accept a route that is not the shortest"))
    rule("--small", action="store_true", help=msg("only mazes that brute force can finish"))
    rule("--square", action="store_true", help=msg("only square mazes"))
    rule("--border", action="store_true", help=msg("only mazes with a wall all round"))
    rule("--promised", action="store_true", help=msg("only mazes that have a route"))
    rule("--ends", choices=get_args(Ends), help=msg("where the start and the goal may be"))
    rule("--sides", metavar="N|N-M", help=msg("the rows and the columns that a maze may have"))
    add(
        "--timeout",
        type=float,
        default=60,
        metavar="S",
        help=msg("seconds for a program, an assignment's part, or a mouse's maze (default: 60)"),
    )
    add("--memory", type=int, default=1024, metavar="MB", help=msg("for each (default: 1024)"))
    add(
        "--jobs",
        type=int,
        metavar="N",
        help=msg("programs at once (default: a core each, up to 4)"),
    )
    add(
        "--trust",
        action="store_true",
        help=msg("vouch for the programs: run them with your own rights, not confined"),
    )
    add(
        "--user",
        metavar="NAME",
        help=msg("for root, where programs cannot be confined: run the program as this user"),
    )
    add("--report", choices=_REPORTS, help=msg("the form of the marks (default: csv)"))
    add("--output", metavar="OUT", help=msg("also save the marks"))
    add("--show-hidden", action="store_true", help=msg("say why a hidden part fails"))
    add_base(options)


def check(arguments: Namespace) -> int | None:
    _refuse_bad_options(arguments)
    from mazepy.cli.marks import mark_all  # it needs psutil, which other commands can do without
    from mazepy.marking.marker import scheme_of

    if wrong := [each for each in arguments.convention if "=" not in each]:
        raise MazeError(msg("--convention takes PART=VALUE, not {given}", given=repr(wrong[0])))
    stated = checked_parts(dict(each.split("=", 1) for each in arguments.convention))
    scheme = scheme_of(arguments.task, arguments.mazes, partial(_with_rules, arguments))
    brief = Brief(scheme.assignment.task, stated, arguments.kind)
    return None if mark_all(arguments, scheme, brief) else SOME_FAILED


def _with_rules(arguments: Namespace, task: Task) -> Task:
    rules = {name: getattr(arguments, name) for name in _RULES if getattr(arguments, name)}
    rules |= {"shortest": False} if arguments.any_route else {}
    rules |= {"routes": "promised"} if arguments.promised else {}
    if task.kind == "mouse" and (rules or arguments.kind or arguments.convention):
        raise MazeError(
            msg("a mouse has the rules and the commands of mms; only --sides can differ")
        )
    task = task._replace(**rules)
    return task if arguments.sides is None else with_sides(task, arguments.sides)


def _refuse_bad_options(arguments: Namespace) -> None:
    if not arguments.files and not arguments.commands:
        raise MazeError(msg("name a file to check, or a command with --run"))
    if arguments.commands and arguments.kind == "walk":
        raise MazeError(msg("a walker must be a Python file"))
    for name in RANGES:
        if (value := getattr(arguments, name)) is not None:
            check_range(name, value, f"--{name}")
    if arguments.output is not None:
        report = arguments.report or "csv"
        if Path(arguments.output).suffix.lower() != (ending := _REPORTS[report]):
            problem = msg(
                "the name of a {report} report must end in {ending}; --report chooses another",
                report=report,
                ending=ending,
            )
            raise MazeError(problem)
        check_writable(arguments.output)
    elif arguments.report and arguments.json:
        raise MazeError(msg("with --json, --report needs --output"))
