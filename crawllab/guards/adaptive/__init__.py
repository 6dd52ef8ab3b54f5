"""The default policy of `cl.crawl`. It knows no site: it learns from the pages that it fetches.

Start with `url_patterns`, `visits` and `policy`. The rest answer the questions of docs/traps.md:
`novelty` with `dates`, `link_kinds` with `order`, `parking`, `duplicate_urls`, `dynamic_content`.

Each rule has a test in tests/guards/ that fails without it.
"""
