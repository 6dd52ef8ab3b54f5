"""Call a traversal in the way that its author meant, whatever its parameters are.

`usage` reads the code, and `roles` guesses what each name is for. `forms` builds the graph, or the
student's own `builders` do, and `places` puts it into an object or a module. A `Style` is one way
to call; `finding` tries them.
"""

from crawllab.watching.styles.finding import NoStyle, Probe, find_style, probe, style_to_watch
from crawllab.watching.styles.roles import Role
from crawllab.watching.styles.style import Given, Style, Task

__all__ = [
    "Given",
    "NoStyle",
    "Probe",
    "Role",
    "Style",
    "Task",
    "find_style",
    "probe",
    "style_to_watch",
]
