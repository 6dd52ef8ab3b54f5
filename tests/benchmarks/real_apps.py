"""On real applications, does cl.crawl find more than cl.bfs and wget, and stop sooner?

    python tests/benchmarks/real_apps.py [--cap REQUESTS] [APPLICATION ...]

Each application in tests/real_apps holds thirty marked articles, and is built anew for each
crawler. Every figure comes from the server's log, which leaves out only robots.txt.
The applications print clocks and tokens, so the figures vary a little from run to run.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))  # or real_apps would be this file

from real_apps.relay import logged

import crawllab as cl

APPLICATIONS = [
    "mediawiki",
    "dokuwiki",
    "wordpress",
    "cgit",
    "fossil",
    "gitweb",
    "hgweb",
    "ikiwiki",
]
BUDGET = 100  # requests: what cl.crawl spends unless it is told otherwise
CAP = 1500  # requests, after which we stop a crawler
HEADER = f"""| Application | Crawler | Found in {BUDGET} requests | Requests until it stops | Lost |
|---|---|--:|--:|--:|"""


class Score(NamedTuple):
    found_early: int
    requests: int
    lost: int
    was_stopped: bool


def crawl(url, cap, log):
    return cl.crawl(cl.live(url, delay=0), max_pages=cap).stop == "budget"


def bfs(url, cap, log):
    return cl.bfs(cl.live(url, delay=0), max_pages=cap).stop == "budget"


def wget(url, cap, log):
    # Like the other two, it is to follow links, and leave styles, scripts and images alone.
    options = ["--recursive", "--level=inf", "--follow-tags=a,area,frame,iframe,base,meta"]
    options += ["--no-directories"]  # or it could not save both /tree and /tree/file
    command = ["wget", "--no-config", "--no-proxy", "--quiet", *options, url]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(command, cwd=folder) as process:
        while process.poll() is None and len(log) < cap:
            time.sleep(0.05)
        process.terminate()
    return len(log) >= cap


# Each tells whether we stopped it. A run can spend its budget with fewer lines in the log.
CRAWLERS = {"cl.crawl": crawl, "cl.bfs": bfs, "wget": wget}


def is_installed(package):
    if not shutil.which("dpkg-query"):
        return False
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def count_articles(log):
    return len({article for line in log for article in line.articles})


def measure(app, crawler, cap):
    with (
        tempfile.TemporaryDirectory() as folder,
        app.serve(Path(folder)) as port,
        logged(port) as (url, log),
    ):
        was_stopped = crawler(url, cap, log)
    lost = app.REACHABLE - count_articles(log[:cap])
    return Score(count_articles(log[:BUDGET]), len(log), lost, was_stopped)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_table(apps, cap):
    print(HEADER)
    scores = {crawler: [] for crawler in CRAWLERS}
    for name, app in apps.items():
        for crawler, function in CRAWLERS.items():
            score = measure(app, function, cap)
            scores[crawler].append(score)
            requests = f"{cap}+" if score.was_stopped else score.requests
            found = f"{score.found_early} of {app.REACHABLE}"
            print_row(name, crawler, found, requests, score.lost)
    reachable = sum(app.REACHABLE for app in apps.values())
    for crawler, own in scores.items():
        found = sum(score.found_early for score in own)
        stops = sum(not score.was_stopped for score in own)
        lost = sum(score.lost for score in own)
        print_row(
            "all", crawler, f"{found} of {reachable}", f"stops on {stops} of {len(own)}", lost
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="APPLICATION", help=", ".join(APPLICATIONS))
    parser.add_argument("--cap", type=int, default=CAP, metavar="REQUESTS")
    arguments = parser.parse_args()
    if arguments.cap < BUDGET:
        parser.error(f"the cap must be at least {BUDGET}")
    apps = {}
    for name in arguments.names or APPLICATIONS:
        if name not in APPLICATIONS:
            parser.error(f"{name} is not one of {', '.join(APPLICATIONS)}")
        app = import_module(f"real_apps.{name}")
        needed = [*app.PACKAGES.split(), "wget"]
        if missing := [package for package in needed if not is_installed(package)]:
            install = "apt install --no-install-recommends " + " ".join(missing)
            print(f"Skipped {name}, which needs Debian's packages: {install}\n")
        else:
            apps[name] = app
    if apps:
        print_table(apps, arguments.cap)


if __name__ == "__main__":
    main()
