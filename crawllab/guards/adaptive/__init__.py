"""The default policy of `cl.crawl`. It knows no site: it learns from the pages that it fetches.

Start with `visits` and `policy`. The others answer the five questions of docs/traps.md, in this
order: `novelty`, `link_kinds` with `order`, `parking`, `duplicate_urls`, `dynamic_content`.
"""
