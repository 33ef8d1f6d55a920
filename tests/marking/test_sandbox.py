"""Confinement, tried with real processes on the test's own files and its own loopback servers."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mazepy import MazeError
from tests.helpers import ROOT, unavailable

if sys.platform != "linux":
    pytest.skip("confinement has been tried only on Linux", allow_module_level=True)

import psutil

from mazepy.marking import sandbox as sandboxes
from mazepy.marking.access import access
from mazepy.marking.sandbox import PYTHON, Policy, Sandbox
from mazepy.marking.subjects import CompileError, MissingToolError, build

pytestmark = [pytest.mark.native, pytest.mark.heavy]
PATIENCE = 60

# It prints the attempts that were allowed.
ATTEMPTS = """
import json, os, resource, sys
from socket import *
allowed = []
for attempt in json.load(sys.stdin):
    try:
        exec(attempt)
        allowed.append(attempt)
    except (OSError, KeyError, ImportError):
        pass
print(json.dumps(allowed))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def allowed(attempts, **policy):
    with Sandbox(Policy(**policy)) as sandbox:
        run = sandbox.run([*PYTHON, "-c", ATTEMPTS], json.dumps(attempts), PATIENCE)
    assert run.ending.status == 0, run.ending
    return json.loads(run.output)


def needs(*tools):
    for tool in tools:
        if not shutil.which(tool):
            unavailable(f"{tool} was not found")


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def reaching_out(tmp_path, monkeypatch):
    """Attempts on a file, three servers and a process, all of them the test's own."""
    monkeypatch.setenv("MARKERS_SECRET", "1")
    write({"b.py": "theirs"})
    other = str(tmp_path / "b.py")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"\0mazepy-test-{os.getpid()}")
        yield [
            f"open({other!r}).read()",
            f"os.listdir({str(tmp_path)!r})",
            f"os.chmod({other!r}, 0o600)",
            f"os.utime({other!r})",
            f"os.link({other!r}, 'hard')",
            f"os.symlink({other!r}, 'soft')",
            f"open({other!r}, 'a')",
            f"os.truncate({other!r}, 0)",
            f"os.remove({other!r})",
            f"open({other!r}, 'x')",
            f"open({str(ROOT / 'pyproject.toml')!r})",
            "os.environ['MARKERS_SECRET']",
            f"open('/proc/{bystander.pid}/environ').read()",
            f"open('/proc/{bystander.pid}/cwd/b.py')",
            "open(f'/proc/{os.getppid()}/environ').read()",
            f"os.kill({bystander.pid}, 0)",
            "os.kill(os.getppid(), 0)",
            f"resource.prlimit({bystander.pid}, resource.RLIMIT_CORE, (0, 0))",
            f"create_connection({tcp.getsockname()})",
            f"socket(type=SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket(AF_UNIX, SOCK_DGRAM).sendto(b'x', {unix.getsockname()})",
            f"socketpair(type=SOCK_DGRAM)[0].sendto(b'x', {unix.getsockname()})",
        ]


def test_a_program_reaches_nothing_of_the_markers_unless_it_is_trusted(reaching_out):
    ordinary = [
        "import numpy, mazepy, asyncio; asyncio.run(asyncio.sleep(0))",
        "os.mkdir('notes'); open('a', 'w').write('x'); os.rename('a', 'notes/a')",
        "open('/dev/stdin'); open('/dev/null', 'w'); open('/etc/passwd'); os.kill(os.getpid(), 0)",
    ]
    assert allowed(ordinary + reaching_out) == ordinary
    assert Path("b.py").read_text() == "theirs"
    assert allowed(reaching_out, trusted=True) == reaching_out


def test_the_rules_for_the_first_kernels_with_landlock_hold_too(reaching_out, monkeypatch):
    from mazepy.marking import process

    first = "import py_landlock; py_landlock.get_abi_version = lambda: 1; "
    monkeypatch.setattr(process, "_LAUNCH", first + process._LAUNCH)
    emptying = f"os.open({str(Path('b.py').resolve())!r}, os.O_ACCMODE | os.O_TRUNC)"
    ordinary = ["open('a', 'w'); open('a', 'w')", "os.kill(os.getpid(), 0)"]
    assert allowed([*ordinary, emptying, *reaching_out]) == ordinary


def test_mazepy_can_be_withheld():
    attempts = ["import numpy", "import mazepy", f"open({str(ROOT / 'mazepy/maze.py')!r})"]
    assert allowed(attempts, with_mazepy=False) == ["import numpy"]


def test_what_is_private_is_cut_out_of_a_readable_folder(tmp_path):
    write({"lib/course/week/a.py": "", "lib/course/notes": "", "lib/libc.so": ""})
    Path("lib/shortcut").symlink_to("course/week")
    readable = access(tmp_path, [Path("lib")], "sh", {tmp_path / "lib/course/week"}).readable
    assert {path for path in readable if tmp_path in path.parents} == {
        tmp_path / "lib/course/notes",
        tmp_path / "lib/libc.so",
    }
    assert not {Path("/etc"), Path("/etc/shadow")} & set(readable)


def test_where_nothing_confines_the_refusal_names_the_flag(monkeypatch):
    from mazepy.marking import process

    monkeypatch.setattr(sandboxes, "_obstacle", sandboxes._obstacle.__wrapped__)
    sandboxes.confining(Policy())
    missing = "import sys; sys.modules['py_landlock'] = None; "
    monkeypatch.setattr(process, "_LAUNCH", missing + process._LAUNCH)
    with pytest.raises(MazeError, match=r"py_landlock.*add --trust"):
        sandboxes.confining(Policy())


def test_a_lone_program_gets_more_of_its_neighbours_than_one_among_many():
    source = """import heap, b, model, link
from tools.grid import (
    near)
open("it's"), open('maze.txt'), open('hidden/1.txt'), open('../above.txt'), open('c.py')"""
    helpers = {"heap.py": "from pairs import *", "pairs.py": "", "tools/grid.py": ""}
    doubtful = {"b.py": "", "model.py": "def solve(maze): ...", "maze.txt": ""}
    files = {"a.py": source, "c.py": "", "hidden/1.txt": "", "../above.txt": ""}
    write({f"class/{name}": text for name, text in (files | helpers | doubtful).items()})
    Path("class/link.py").symlink_to("c.py")

    def copied(*private):
        with Sandbox(Policy(private=frozenset(Path("class", p) for p in private))) as sandbox:
            sandbox.add("class/a.py")
            paths = filter(Path.is_file, sandbox.scratch.rglob("*"))
            return {str(path.relative_to(sandbox.scratch)) for path in paths}

    assert copied("a.py", "hidden/1.txt") == {"a.py", *helpers, *doubtful}
    assert copied("a.py", "b.py", "hidden") == {"a.py", *helpers}


def test_a_wrapper_script_finds_what_it_names():
    script = '#!/bin/sh\ncat "$(dirname "$0")/first" work/second\ncat other'
    write({"work/run": script, "work/first": "1", "work/second": "2", "other": "3"})
    with Sandbox(Policy(private=frozenset({Path("other"), Path("work/run")}))) as sandbox:
        assert sandbox.run(sandbox.add_command(["work/run"]), "", PATIENCE).output == "12"


def test_each_limit_is_named_and_the_next_run_is_unharmed():
    scripts = {
        "time": "sleep 60",
        "memory": f"{sys.executable} -c 'x = b\"x\" * 99_000_000; import time; time.sleep(60)'",
        "output": "yes",
        "processes": "for n in $(seq 70); do sleep 60 & done; wait",
    }
    with Sandbox(Policy(megabytes=90)) as sandbox:

        def run(script, seconds=PATIENCE, **more):
            return sandbox.run(["sh", "-c"], "in", seconds, arguments=[script], **more)

        assert run(scripts.pop("time"), 0.2).ending.limit == "time"
        assert run(scripts.pop("memory")).ending.limit == "memory"
        assert run(scripts.pop("output")).ending.limit == "output"
        assert run("kill -SEGV $$").ending.in_words() == "Segmentation fault"
        output, ending = run("cat - maze; echo bad >&2; exit 3", files={"maze": "S.G"})
        assert (output, ending.in_words()) == ("inS.G", "exit status 3, bad")
    with Sandbox(Policy()) as sandbox:
        assert run(scripts.pop("processes")).ending.limit == "processes"
        assert run("seq 2100 | xargs mkdir; sleep 60").ending.limit == "output"
    assert not sandbox.scratch.exists()


def test_a_long_output_comes_whole_to_a_marker_that_is_slow_to_read(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with Sandbox(Policy()) as sandbox:
        command = ["sh", "-c", "yes | head -c 500000"]
        sandbox.run(command, "", PATIENCE)
        [runner] = sandbox._runners.values()
        read_line = runner._answers.readline
        monkeypatch.setattr(runner._answers, "readline", lambda n: time.sleep(1) or read_line(n))
        assert len(sandbox.run(command, "", PATIENCE).output) == 500_000


LEAVES_A_PROCESS = ["sh", "-c", "(setsid sleep 60 & echo $!); sleep 60"]


@pytest.mark.parametrize("trusted", [False, True])
def test_a_process_that_left_its_parent_and_session_ends_too(trusted):
    with Sandbox(Policy(trusted=trusted)) as sandbox:
        process = sandbox.start(LEAVES_A_PROCESS)
        left = psutil.Process(int(process.exchange("", PATIENCE)))
        assert process.exchange("", 0.1) is None
        assert process.ending().limit == "time"
        assert has_ended(left)


def test_nothing_outlives_a_marker_that_is_killed():
    source = f"""
from mazepy.marking.sandbox import Policy, Sandbox
with Sandbox(Policy()) as sandbox:
    print(sandbox.start({LEAVES_A_PROCESS}).exchange("", 60), sandbox.scratch, flush=True)
    input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", source], cwd=ROOT, **pipes) as marker:
        number, scratch = marker.stdout.readline().split()
        left = psutil.Process(int(number))
        marker.kill()
    deadline = time.monotonic() + 20
    while Path(scratch).exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert has_ended(left)
    assert not Path(scratch).exists()


DOUBLERS = {
    "cc": {
        "a.c": '#include <stdio.h>\n#include "twice.h"\n'
        'int main() { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }',
        "twice.h": "int twice(int);",
        "twice.c": "int twice(int n) { return 2 * n; }",
    },
    "c++": {
        "b.cpp": '#include <cstdio>\nint main() { auto n = new int(42); printf("%d\\n", *n); }'
    },
    "javac": {
        "ann-lee.java": "package lab;\npublic class Main { public static void main(String[] a) {"
        "System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"
    },
    "node": {
        "d.js": 'console.log(require("./twice")(require("fs").readFileSync("/dev/stdin")))',
        "twice.js": "module.exports = (n) => 2 * n",
    },
}


@pytest.mark.parametrize("tool", DOUBLERS)
def test_each_language_is_built_and_run_in_little_memory(tool):
    needs(tool)
    write(DOUBLERS[tool])
    with Sandbox(Policy(megabytes=128)) as sandbox:
        run = sandbox.run(build(sandbox, next(iter(DOUBLERS[tool]))), "21", PATIENCE)
    assert (run.output, run.ending.status) == ("42\n", 0), run.ending


def test_addresssanitizer_passes():
    needs("cc")
    write(DOUBLERS["cc"])
    subprocess.run(["cc", "-fsanitize=address", "a.c", "twice.c"], check=True)
    with Sandbox(Policy(megabytes=128)) as sandbox:
        run = sandbox.run(sandbox.add_command(["./a.out"]), "21", PATIENCE)
    assert (run.output, run.ending.status) == ("42\n", 0), run.ending


def test_a_compiler_is_confined_and_its_first_error_is_given(tmp_path, monkeypatch):
    needs("cc")
    write({"a.c": f'#include "{tmp_path}/b.c"\nint x = ;', "b.c": "int main() {}"})
    policy = Policy(private=frozenset({Path("a.c"), Path("b.c")}))
    with Sandbox(policy) as sandbox, pytest.raises(CompileError, match=r"^a.c:1:.*denied"):
        build(sandbox, "a.c")
    monkeypatch.setenv("PATH", str(tmp_path))
    with Sandbox(policy) as sandbox, pytest.raises(MissingToolError, match=r"b\.c needs cc"):
        build(sandbox, "b.c")
