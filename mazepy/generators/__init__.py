"""Seeded maze generators."""

from mazepy.generators.catalogue import GENERATORS, Generator, generate

__all__ = ["GENERATORS", "Generator", "generate"]
