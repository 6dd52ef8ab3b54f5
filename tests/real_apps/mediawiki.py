"""MediaWiki: every article has two revisions, and the listed ones are in a category."""

from datetime import UTC, datetime, timedelta

from real_apps.content import ARTICLES, FIRST_DATE, LISTED, wiki_home, wiki_text
from real_apps.servers import LOOPBACK, PHP, php_server, run, write

PACKAGES = "mediawiki php-cli php-intl php-mbstring php-sqlite3 php-xml lighttpd"
REACHABLE = 30

PROGRAM = "/usr/share/mediawiki"
SETTINGS = """
if (isset($_SERVER['HTTP_HOST'])) {
    $wgServer = "http://{$_SERVER['HTTP_HOST']}";
}
$wgCacheDirectory = __DIR__ . '/cache';
$wgUploadDirectory = __DIR__ . '/uploads';
$wgEnableEmail = false;
$wgPingback = false;
$wgUseInstantCommons = false;
$wgJobRunRate = 0;
# A page that was cached during the import would show later articles as missing.
$wgParserCacheType = CACHE_NONE;
# "Random page" always picks the same one, so that crawls can be compared.
$wgHooks['RandomPageQuery'][] = fn(&$tables, &$conditions) =>
    (bool) ($conditions['page_title'] = 'Avocet');
"""
REVISION = """<page>
  <title>{title}</title>
  <revision>
    <timestamp>{date:%Y-%m-%dT%H:%M:%SZ}</timestamp>
    <contributor><username>Kim</username></contributor>
    <text>{text}</text>
  </revision>
</page>"""


def revisions():
    # The home page must be newer than the one that the installer wrote.
    yield "Main Page", datetime.now(UTC), wiki_home() + "* [[:Category:List]]"
    yield "Category:List", FIRST_DATE, "Birds that seldom visit."
    for article in ARTICLES:
        category = "\n[[Category:List]]" if article in LISTED else ""
        yield article.title, article.date - timedelta(days=1), "To be written."
        yield article.title, article.date, wiki_text(article) + category


def serve(folder):
    settings = folder / "LocalSettings.php"

    def maintain(script, *arguments):
        command = [*PHP, f"{PROGRAM}/maintenance/{script}.php", *arguments]
        run(folder, command, MW_CONFIG_FILE=settings)

    storage = ["--dbtype=sqlite", f"--dbpath={folder}/database", f"--confpath={folder}"]
    site = [f"--server=http://{LOOPBACK}", "--scriptpath=", "--skins=Vector"]
    maintain("install", *storage, *site, "--pass=only-for-this-benchmark", "Birds", "Kim")
    write(settings, settings.read_text() + SETTINGS)
    pages = [
        REVISION.format(title=title, date=date, text=text) for title, date, text in revisions()
    ]
    write(folder / "pages.xml", '<mediawiki version="0.10">' + "".join(pages) + "</mediawiki>")
    maintain("importDump", folder / "pages.xml")
    maintain("runJobs")
    return php_server(folder, "-t", PROGRAM, MW_CONFIG_FILE=settings)
