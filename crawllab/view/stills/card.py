"""Paint what a crawler sees of the page that it is visiting, and its score so far."""

from crawllab.view.cards import Card
from crawllab.view.geometry import Area
from crawllab.view.palette import LOOKS
from crawllab.view.stills.canvas import BOLD, LINE_HEIGHT, PLAIN, Canvas, inset, split_top

PADDING = 5
BAR_HEIGHT = 22
CARD_HEIGHT = BAR_HEIGHT + 6 * LINE_HEIGHT + 2 * PADDING
TEXT_HEIGHT = 3 * LINE_HEIGHT


def paint_card(canvas: Canvas, card: Card | None, area: Area) -> None:
    """The address bar has the colour of the page's node."""
    canvas.fill(area, "panel")
    if card is None:
        canvas.paragraph(inset(area, PADDING), "No page has been fetched yet.", colour="quiet")
        return
    bar, area = split_top(area, BAR_HEIGHT)
    canvas.fill(bar, card.look)
    bar, colour = inset(bar, PADDING), LOOKS[card.look].text
    status = PLAIN.cut(f"  {card.status}", bar.width / 2)
    canvas.write(
        bar, PLAIN.cut_middle(card.address, bar.width - PLAIN.width(status)), PLAIN, colour
    )
    canvas.write(bar, status.lstrip(), PLAIN, colour, "end")

    title, area = split_top(inset(area, PADDING), LINE_HEIGHT)
    canvas.paragraph(title, card.title, BOLD)
    text, links = split_top(area, TEXT_HEIGHT)
    for line in card.lines:
        text = canvas.paragraph(text, line, colour="quiet")
    canvas.paragraph(links, "  ".join([card.link_count, *card.links]), colour="accent")


def paint_tally(canvas: Canvas, tally: tuple[str, str], area: Area) -> None:
    real, wasted = tally
    canvas.write(area, real, BOLD, "accent")
    canvas.write(area, wasted, BOLD, "waste", "end")
