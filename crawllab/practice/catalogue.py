"""The practice sites, by name."""

from collections.abc import Callable

from crawllab.practice import copies, endless, honest
from crawllab.practice.app import App
from crawllab.practice.noticeboard import noticeboard
from crawllab.practice.shop import shop

Builder = Callable[[App], None]

TRAPS: dict[str, Builder] = {
    "cycle": endless.cycle,
    "pagination": endless.pagination,
    "last-page": endless.last_page,
    "tracking": copies.tracking,
    "sessions": copies.sessions,
    "path-sessions": copies.path_sessions,
    "redirects": endless.redirects,
    "calendar": endless.calendar,
    "calendar-days": endless.calendar_days,
    "growing-paths": endless.growing_paths,
    "facets": copies.facets,
    "soft-404": endless.soft_404,
    "clock": copies.clock,
    "sidebar": endless.sidebar,
}
HONEST: dict[str, Builder] = {
    "long-pagination": honest.long_pagination,
    "link-listing": honest.link_listing,
    "real-parameters": honest.real_parameters,
    "products": honest.products,
    "equal-titles": honest.equal_titles,
    "deep-chain": honest.deep_chain,
    "daily-archive": honest.daily_archive,
    "repeated-segments": honest.repeated_segments,
    "letter-case": honest.letter_case,
    "gallery": honest.gallery,
}


def mixed(app: App) -> None:
    """Fourteen traps on one site. It needs a budget of several hundred."""
    for build in TRAPS.values():
        build(app)


SITES: dict[str, Builder] = {
    "shop": shop,
    "noticeboard": noticeboard,
    **TRAPS,
    "cycle": endless.ring,
    "mixed": mixed,
    "tarpit": endless.tarpit,
    "checkboxes": copies.checkboxes,
    **HONEST,
}


def build(name: str, seed: int, builder: Builder | None = None) -> App:
    app = App(name, seed)
    (builder or SITES[name])(app)
    return app
