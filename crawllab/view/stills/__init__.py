"""Paint one step of a scene with matplotlib.

The `canvas` paints any picture, and text in `fonts`. `figure` divides the page among the pictures
and the `side_panel`, which holds `code`, a `card`, and `rows` as `containers` of `chips`. `paper`
lays out pages for printing, and `colours` keeps a GIF small.
"""
