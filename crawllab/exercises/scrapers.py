"""A teacher's own crawler assignment: a scraper is judged by a practice site's log."""

from crawllab.exercises.lessons.sites import CRAWLING_CODE, NO_DELAY, NO_ROBOTS, failure_on_site
from crawllab.exercises.mistakes import Mistake
from crawllab.exercises.trial import Exercise, Trial, outcome, returned
from crawllab.practice import Manners, PracticeSite
from crawllab.watching.scrapers import record_scraper

ACTED = Mistake("Following a link that acts", "What would that link do if a person clicked it?")
REPEATED = Mistake("A page fetched twice", "Is each URL recorded before it can be asked for again?")

_SPARE_REQUESTS = 25  # beyond those allowed, before the answer is stopped


def scraper(
    name: str, site: PracticeSite, *, max_lost: int = 0, max_wasted: int = 3, min_gap: float = 0
) -> Exercise:
    """The answer is `f(url)`. It must score well, with good manners and `min_gap` seconds."""
    if not isinstance(site, PracticeSite):
        raise TypeError('scraper takes a practice site, such as cl.site("shop").')

    def judge(trial: Trial) -> str:
        max_pages = site.ideal + max_wasted + _SPARE_REQUESTS
        with site.serve() as server:
            recording = record_scraper(trial.answer, trial.name, server, server.url, max_pages)
        trial.require_real_attempt(recording.call)
        trace, manners = recording.trace, server.manners()
        assert trace.score
        mistake = _rudeness(manners, min_gap)
        scored_well = trace.score.lost <= max_lost and trace.score.wasted <= max_wasted
        if trace.stop == "finished" and scored_well and not mistake:
            return f"{trace.score} {manners}"
        sentence = str(trace.score)
        if not returned(recording.call):
            sentence = f"It {outcome(recording.call)}. {sentence}"
        if not scored_well:
            sentence += f" It may lose {max_lost}, and waste {max_wasted}."
        if mistake is NO_DELAY:
            sentence += f" It should wait {min_gap:g} s between requests."
        raise failure_on_site(trial, site, trace, sentence, mistake, manners)

    return Exercise(name, "url", judge, forbids=CRAWLING_CODE)


def _rudeness(manners: Manners, min_gap: float) -> Mistake | None:
    if manners.acted:
        return ACTED
    if manners.forbidden:
        return NO_ROBOTS
    if manners.repeated:
        return REPEATED
    if manners.shortest_gap is not None and manners.shortest_gap < min_gap:
        return NO_DELAY
    return None
