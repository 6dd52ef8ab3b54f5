"""In JupyterLite, Python runs inside the browser. It has no sockets and no threads.

Pyodide fetches only the libraries that a cell itself imports. `fetch_libraries_on_import` adds
those that crawllab imports later, so that the first picture waits only for what it uses.
"""

import io
import sys
import sysconfig
import zipfile
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

IN_BROWSER = sys.platform == "emscripten"
NO_NETWORK = (
    "A browser lets no page fetch another site, so a live crawl needs crawllab on your own "
    "computer. The practice sites, such as cl.site('shop'), work here."
)


def fetch_libraries_on_import() -> None:
    sys.meta_path.append(_SiteLibraries())


class _SiteLibraries:
    """Python asks this finder last, for a module that is not installed yet."""

    def __init__(self) -> None:
        self.pyodide = import_module("pyodide_js")
        self.packages = self.pyodide.lockfile.packages.to_py()
        # Only those on our own site: networkx tries `import pandas`, and must not fetch it.
        self.package_of = {
            module: name
            for name, package in self.packages.items()
            if "://" not in package["file_name"]
            for module in package["imports"]
        }

    def find_spec(self, module: str, *_: object) -> ModuleSpec | None:
        if module not in self.package_of:
            return None
        self._install(self.package_of[module])
        invalidate_caches()
        return PathFinder.find_spec(module)

    def _install(self, name: str) -> None:
        if hasattr(self.pyodide.loadedPackages, name):
            return
        package = self.packages[name]
        request = import_module("js").XMLHttpRequest.new()  # an import cannot await `fetch`
        request.open("GET", self.pyodide.lockfileBaseUrl + package["file_name"], False)
        request.responseType = "arraybuffer"
        request.send()
        wheel = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
        wheel.extractall(sysconfig.get_path("purelib"))
        setattr(self.pyodide.loadedPackages, name, "default channel")
        for needed in package["depends"]:
            self._install(needed)
