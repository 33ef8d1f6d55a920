"""The seed of a command that makes mazes."""

import random
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from mazepy.cli.console import remark
from mazepy.messages import msg


@contextmanager
def chosen_seed(arguments: Namespace) -> Iterator[int]:
    """Give the `--seed`, or else a new one, which is reported once the work has succeeded."""
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    yield seed
    if arguments.seed is None:
        remark(msg("made with --seed {seed}", seed=seed))
