"""The few colours that a GIF or a notebook's PNG is reduced to."""

import math
from functools import cache

from PIL import Image, ImageColor

from crawllab.view.palette import LOOKS, THEME

MAX_COLOURS = 255  # a GIF needs one more, for the pixels that stay as they were
# For smooth edges: the level of grey that a colour is mixed with, and that grey's share.
MIXES = ((255, 0), (255, 0.5), (255, 0.75), (255, 0.25), (0, 0.35), (255, 0.88), (0, 0.65))
MIN_DISTANCE = 9  # Pillow cannot tell closer colours apart


def with_few_colours(image: Image.Image) -> Image.Image:
    """Every picture gets the same colours, so a GIF stores only what changes."""
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    names = [light for light, _ in THEME.values()]
    names += [colour for look in LOOKS.values() for colour in (look.fill, look.line, look.text)]
    colours: list[list[int]] = []
    for grey, share in MIXES:
        for name in (name[:7] for name in names if name.startswith("#")):
            mixed = [round(level + (grey - level) * share) for level in ImageColor.getrgb(name)]
            if all(math.dist(mixed, colour) >= MIN_DISTANCE for colour in colours):
                colours.append(mixed)
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in colours[:MAX_COLOURS] for level in colour])
    return palette
