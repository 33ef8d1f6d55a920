"""`mazepy assignment`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy.cli.console import remark, say, say_json, warn
from mazepy.cli.options import LOCAL_SITE, add_base
from mazepy.errors import MazeError
from mazepy.files import reason, write_atomically
from mazepy.formats.link import LONGEST_PRACTICAL
from mazepy.messages import msg, plural

SUMMARY = msg("look an assignment over and print its link, or write its Gradescope bundle")


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add("file", nargs="?", metavar="FILE.toml", help=msg("the assignment"))
    add("--gradescope", metavar="OUT.zip", help=msg("write an autograder, and print no link"))
    add("--examples", metavar="FOLDER", help=msg("write a short course of four assignments"))
    add_base(options)


def assignment(arguments: Namespace) -> None:
    if (arguments.file is None) == (arguments.examples is None):
        raise MazeError(msg("name an assignment’s file, or else a folder with --examples"))
    if arguments.file is None:
        files = _write_examples(Path(arguments.examples))
        if arguments.json:
            say_json({"files": files})
        else:
            say("\n".join(files))
        return
    from mazepy.assignments import doubts, file, mazes_of
    from mazepy.marking.marker import of_assignment
    from mazepy.marking.reports import bundle

    work = of_assignment(arguments.file).assignment
    for part in work.parts:
        mazes = plural("{count} maze", "{count} mazes", len(mazes_of(part)))
        facts = [msg("worth {points}", points=part.points)]
        facts += [msg("the standard trials") if part.trials else mazes]
        facts += [msg("hidden")] if part.hidden else []
        remark(f"{part.name}: {', '.join(facts)}")
        for doubt in doubts(part):
            warn(f"{part.name}: {doubt}")
    address = None
    if arguments.gradescope is None:
        address = file.link(work, arguments.base)
        if len(address) > LONGEST_PRACTICAL:
            warn(
                msg(
                    "mail and chat may cut off a link of {length:,} characters", length=len(address)
                )
            )
    elif Path(arguments.gradescope).suffix.lower() != ".zip":
        raise MazeError(msg("the bundle’s name must end in .zip"))
    else:
        base = "" if arguments.base == LOCAL_SITE else arguments.base  # no student could open that
        write_atomically(arguments.gradescope, bundle(work, base))
    if arguments.json:
        say_json({"link": address, "max_score": work.points})
    elif address:
        say(address)


def _write_examples(folder: Path) -> list[str]:
    """A file that the teacher has changed is never overwritten."""
    from mazepy.assignments import COURSE, course_toml

    contents = {folder / f"{name}.toml": course_toml(name).encode() for name in COURSE}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        changed = [
            file for file in contents if file.exists() and file.read_bytes() != contents[file]
        ]
    except (OSError, ValueError) as error:
        raise MazeError(
            msg("cannot write {file}: {why}", file=str(folder), why=reason(error))
        ) from None
    if changed:
        raise MazeError(msg("{file} exists already; name another folder", file=str(changed[0])))
    for file, content in contents.items():
        write_atomically(file, content)
    return list(map(str, contents))
