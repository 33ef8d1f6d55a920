"""Whether the board's maze keeps the rules of a program's task, and how to make it keep them."""

from mazepy.checking.check import judge_for
from mazepy.checking.conventions import NATIVE, Loaded, task_for
from mazepy.checking.judging import Judge
from mazepy.checking.tasks import MOST_SIDE, Task, allows, least_cost
from mazepy.checking.trials import typical_trial
from mazepy.checking.trying import as_it_is_asked
from mazepy.maze import FLOOR, WALL, Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze


def judge_of(loaded: Loaded, asked: Task, maze: AnyMaze) -> Judge:
    """Return the judge of one run. It allows only mazes that the program's input can express."""
    task, convention = judge_for(asked, loaded.convention or NATIVE["solve"])
    task = task._replace(small=False)
    if task.most_side == Task().most_side:  # the task states no largest size
        task = task._replace(most_side=MOST_SIDE)
    if convention.form != "maze":
        return Judge(task_for(task._replace(name="standard"), convention), convention)
    if task.moves in ("four", "diagonal"):  # a Maze has terrain and diagonal steps
        task = task._replace(terrain=True, moves="diagonal" if maze.diagonal else "four")
    return Judge(task._replace(walled_ends=True), convention)


def misfit(judge: Judge, maze: AnyMaze) -> str | None:
    """Return a sentence that says why the maze is not one for this program."""
    task = judge.task
    if isinstance(maze, RoomMaze):  # a program is given rooms only if it can take them
        return None
    if task.moves == "diagonal" and not maze.diagonal:
        return msg("The task has diagonal steps.")
    if allows(task, maze):
        return None
    sides = msg(
        "Its mazes have sides from {least} to {most:,}.", least=task.least_side, most=task.most_side
    )
    ends = msg("Its start and goal are in opposite corners.")
    routes = msg("Its mazes have just one shortest route.")
    reasons = {
        "least_side": sides,
        "most_side": sides,
        "square": msg("It takes only square mazes."),
        "ends": ends if task.ends == "corners" else msg("Its start is never on its goal."),
        "border": msg("Its mazes have a wall all round."),
        "terrain": msg("Its task has no terrain."),
        "walled_ends": msg("Its start and goal are never walls."),
        "routes": routes if task.routes == "unique" else msg("Its mazes always have a route."),
    }
    if maze.diagonal and task.moves != "diagonal":
        return msg("Its task does not allow this maze's diagonal steps.")
    loosest = Task(most_side=MOST_SIDE, walled_ends=True, moves=task.moves, terrain=True)
    return next(
        reason
        for rule, reason in reasons.items()
        if not allows(loosest._replace(**{rule: getattr(task, rule)}), maze)
    )


def fitted(judge: Judge, maze: Maze) -> Maze:
    """Return the maze, changed to keep the rules. If it then has no route, return another."""
    task, changed = judge.task, _changed_for(judge.task, maze)
    if allows(task, changed) and least_cost(task.moves, changed) is not None:
        return changed
    return next(iter(as_it_is_asked(judge, [typical_trial(task) or maze])))


def _changed_for(task: Task, maze: Maze) -> Maze:
    """Crop or pad the maze, add the border that the task needs, and move the ends inside it."""
    rows, cols = (
        max(min(side, task.most_side), task.least_side, 1 + 2 * task.border)
        for side in (maze.rows, maze.cols)
    )
    rows, cols = (min(rows, cols),) * 2 if task.square else (rows, cols)
    edge, keeps_costs = int(task.border), task.terrain and has_terrain(maze)
    cells = bytearray([WALL]) * (rows * cols)
    for row in range(edge, rows - edge):
        for col in range(edge, cols - edge):
            is_inside = row < maze.rows and col < maze.cols
            cost = maze.cells[row * maze.cols + col] if is_inside else FLOOR
            cells[row * cols + col] = cost if keeps_costs else min(cost, FLOOR)
    ends = [(0, 0), (rows, cols)] if task.ends == "corners" else [maze.start, maze.goal]
    start, goal = (
        (min(max(row, edge), rows - 1 - edge), min(max(col, edge), cols - 1 - edge))
        for row, col in ends
    )
    for row, col in (start, goal):
        cells[row * cols + col] = FLOOR
    return Maze(rows, cols, bytes(cells), start, goal, task.moves == "diagonal")
