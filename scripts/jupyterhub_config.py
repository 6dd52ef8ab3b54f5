"""A JupyterHub that gives each student their own copy of the course. See docs/teaching.md.

The environment must be outside /root, so that students can read it.
"""

import os
import sys
from pathlib import Path

from crawllab.cli.course import SETTINGS, START_PAGE

c = get_config()  # noqa: F821  (JupyterHub defines it)

# Anyone with an account on this computer may sign in.
c.Authenticator.allow_all = True

# This runs as the student, each time that their server starts. It never replaces a changed file.
# The umask keeps students from reading each other's work.
START = 'umask 077; crawllab lab ~/crawllab --no-open; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.args = [f"--LabApp.app_settings_dir={SETTINGS}", "--LabApp.extension_manager=readonly"]
c.Spawner.default_url = f"/lab/tree/crawllab/{START_PAGE}"
# sudo resets PATH, and students need this environment's programs, such as pytest.
c.Spawner.environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
# A whole class signs in within the same minute.
c.Spawner.http_timeout = 120
