"""Make a failing example smaller, so that a student can follow it by hand."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Example = TypeVar("Example")


def smallest(
    example: Example,
    smaller: Callable[[Example], Iterator[Example]],
    fails: Callable[[Example], bool],
    tries: int,
) -> Example:
    """Move to the first smaller example that fails too, until none does or the tries are spent."""
    candidates = smaller(example)
    for _ in range(tries):
        candidate = next(candidates, None)
        if candidate is None:
            break
        if fails(candidate):
            example = candidate
            candidates = smaller(example)
    return example
