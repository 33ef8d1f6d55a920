"""Seeded maze generators."""

from mazepy.generators.catalogue import GENERATORS, Generator
from mazepy.generators.generating import generate, record

__all__ = ["GENERATORS", "Generator", "generate", "record"]
