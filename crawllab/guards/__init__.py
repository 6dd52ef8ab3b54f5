"""Guards keep a crawl out of traps.

Read `policy`, `simple` and `learning`, in that order. Then `adaptive` is what `cl.crawl` uses.
"""

from crawllab.guards.learning import NothingNew
from crawllab.guards.policy import PATIENCE, Guard
from crawllab.guards.simple import (
    EqualContent,
    EqualTitle,
    KnownParameters,
    MaxDepth,
    RepeatedSegments,
)

__all__ = [
    "PATIENCE",
    "EqualContent",
    "EqualTitle",
    "Guard",
    "KnownParameters",
    "MaxDepth",
    "NothingNew",
    "RepeatedSegments",
]
