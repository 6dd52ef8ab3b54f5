"""A saved file in Firefox."""

import crawllab as cl

DOWN, END = "\ue015", "\ue010"  # WebDriver's codes for these keys


def test_a_saved_file_plays_in_firefox(firefox, tmp_path):
    def show(shown, *keys):
        shown.save(tmp_path / "run.html")
        firefox("Navigate", url=(tmp_path / "run.html").as_uri())
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        firefox("PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

    def texts(selector):
        """Of the elements that take up room on the screen."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((e) => e.getBoundingClientRect().height > 5).map((e) => e.textContent)"""
        return firefox("ExecuteScript", script=script, args=[selector])

    show(cl.bfs("tree"), DOWN, DOWN)
    assert texts('[data-shape="queue"] .cl-chip') == list("CDEF")
    assert texts('.cl-node[data-state="visited"]') == list("AB")

    run = cl.dfs(cl.site("calendar"), max_pages=20)
    show(run, END)
    assert texts(".cl-page-title") == [run.trace.pages[run.order[-1]].title]
    assert any(text.startswith("calendar/*") for text in texts(".cl-groups text"))
