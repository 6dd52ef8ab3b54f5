import subprocess
import sys

# In a process of its own, where nothing of crawllab has been imported yet.
SCRIPT = """
import sys
from crawllab.grading.originals import Originals
originals = Originals()
loaded = set(sys.modules)

import crawllab as cl
cl.crawl(cl.site("shop"), 3)._repr_mimebundle_()
cl.watch, cl.check, cl.explore
assert not [name for name in set(sys.modules) - loaded if name.startswith("crawllab")]

from crawllab.guards.adaptive import policy as adaptive
before = cl.site, adaptive.AdaptivePolicy, adaptive.AdaptivePolicy.__init__
cl.site = adaptive.AdaptivePolicy.__init__ = adaptive.AdaptivePolicy = None
originals.restore()
assert (cl.site, adaptive.AdaptivePolicy, adaptive.AdaptivePolicy.__init__) == before
"""


def test_lazy_modules_are_loaded_before_any_cell_and_restored_like_the_rest():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
