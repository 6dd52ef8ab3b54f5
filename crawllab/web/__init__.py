"""The live web: URLs, links, robots.txt, sitemaps, and the only code that opens a connection.

Read `site` first. For each page it uses these, in order:

    urls        one spelling for each page
    scope       is it on this site? `robots` says whether it is allowed
    cache       has it been fetched already?
    downloader  waits its turn (`politeness`, `hosts`), unless `stopping` ends the crawl
    fetching    one GET, over `transport`, to the `addresses` that are allowed
    pages       reads the reply: an `html_tree` within `html_limits`, then `links` and `text_blocks`
    actions     which of its links act, by `buttons`, `action_urls` and `action_words`

`sitemaps` finds pages that nothing links to. `explanations` says why a crawl got nowhere.
"""

from crawllab.web.site import Site
from crawllab.web.urls import normalise

__all__ = ["Site", "normalise"]
