"""Keys pressed in a player or the panel stay there, in real JupyterLab and Notebook."""

import lab
import pytest
from playwright.sync_api import expect
from sweeps import sample_of, slow

CELLS = {
    "run": 'import crawllab as cl\ncl.bfs("tree")',
    "quiz": 'cl.quiz(cl.bfs("tree"))',
    "comparison": 'cl.compare(cl.bfs("ring"), cl.dfs("ring"))',
    "widget": 'player = cl.dfs("tree").widget()\nplayer',
    "panel": 'cl.explore("type a graph…")',
    "last": "1",
}
PARTS = {
    "run": ".cl-graph>svg .cl-node [data-action=forward] input select .cl-code .cl-chip "
    ".cl-sentence .cl-legend .cl-head",
    "quiz": "button.cl-chip .cl-node [data-action=restart]",
    "comparison": ".cl-chart .cl-name button:disabled",
    "widget": ".cl-node [data-action=end] .cl-code",
    "panel": "select [type=checkbox] .widget-label .cl-node",
}
EDITING = ["x", "m", "a", "b", "d", "d", "Shift+M", "Control+Shift+ArrowDown", "Control+z"]
NOTEBOOK = f"{lab.PANEL}.content.model.toJSON().cells.map(c => [c.cell_type, c.source])"
UNTOUCHED = [["code", source] for source in CELLS.values()]


@pytest.fixture(scope="module", params=[lab.LAB, slow(lab.NOTEBOOK)], ids=["lab", "notebook"])
def opened(request, browser, servers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    lab.write(folder / "x.ipynb", *CELLS.values())
    with browser.new_context() as context:
        page = context.new_page()
        lab.open_notebook(page, servers.url(folder / "x.ipynb", request.param))
        lab.run_all(page)
        expect(page.locator(".jp-InputPrompt").last).to_have_text("[6]:", timeout=90_000)
        page.evaluate("""() => {
            jupyterapp.commands.commandExecuted.connect((_, { id }) => window.commands?.push(id));
            document.addEventListener("keydown", (event) => window.heard?.push(event.key), true);
        }""")
        yield page
    servers.end_kernels()


@pytest.fixture
def page(opened):
    opened.evaluate("window.heard = []; window.commands = []")
    return opened


def area(page, name):
    index = list(CELLS).index(name)
    page.evaluate(f"{lab.PANEL}.content.scrollToItem({index})")
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .cl-keys').first


def click(page, part, **how):
    """With the mouse, even if the part is disabled."""
    part.scroll_into_view_if_needed()
    part.click(force=part.is_disabled(), **how)
    if part.evaluate("part => part.matches('select')"):
        page.keyboard.press("Enter")  # picks from the open menu


def assert_keys_stay(page, why):
    for key in EDITING:
        page.keyboard.press(key)
    assert page.evaluate("heard") == [], why
    assert page.evaluate(NOTEBOOK) == UNTOUCHED, why


@pytest.mark.parametrize("name", sample_of(PARTS, ["quiz", "panel"]))
def test_after_a_click_on_any_part(page, name):
    for part in PARTS[name].split():
        page.locator(".jp-Cell .cm-content:visible").first.click()  # edit mode, elsewhere
        click(page, area(page, name).locator(f"{part}:visible").first)
        assert_keys_stay(page, part)


def test_after_a_click_with_shift_and_in_full_screen(page):
    player = area(page, "run")
    click(page, player.locator(".cl-node").first, modifiers=["Shift"])
    page.evaluate("heard = []")  # Shift went down before the click
    assert_keys_stay(page, "Shift")
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    player.locator(".cl-node").first.click()
    assert_keys_stay(page, "full screen")
    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    page.evaluate("heard = []")
    assert_keys_stay(page, "after full screen")


def test_down_steps_after_a_menu_and_only_in_that_player(page):
    other = area(page, "widget").get_attribute("data-step")
    player = area(page, "run")
    player.get_by_label("To the start").click()
    click(page, player.get_by_label("Speed"))
    page.keyboard.press("ArrowDown")
    expect(player).to_have_attribute("data-step", "9")  # mark, pop, visit, and two a link
    expect(area(page, "widget")).to_have_attribute("data-step", other)


@pytest.mark.parametrize("change", ["part.remove()", "part.hidden = true", "part.disabled = true"])
def test_after_the_focused_part_is_gone(page, change):
    player = area(page, "comparison")
    player.locator("button:enabled:visible").first.focus()
    page.evaluate(f"() => {{ const part = document.activeElement; {change} }}")
    page.wait_for_function("document.activeElement === document.body")
    assert_keys_stay(page, change)
    expect(player).to_be_focused()


def test_typing_in_the_panel_still_works(page):
    panel = area(page, "panel")
    panel.locator("textarea").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("x -> dd")
    expect(panel.locator(".cl-node")).to_have_text(["x", "dd"], timeout=30_000)
    assert page.evaluate(NOTEBOOK) == UNTOUCHED


def test_undo_does_not_reach_the_cell_that_was_last_typed_in(page):
    editor = page.locator(".jp-Cell .cm-content").first
    player = area(page, "run")
    editor.click()
    page.keyboard.press("Control+End")
    page.keyboard.type("#abc", delay=100)
    player.locator(".cl-node").first.click()
    for _ in range(3):
        page.keyboard.press("Control+z", delay=200)
    assert page.evaluate(NOTEBOOK)[0][1] == CELLS["run"] + "#abc"
    editor.click()
    page.keyboard.press("Control+End")
    for _ in "#abc":
        page.keyboard.press("Backspace")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("Control+s", "docmanager:save"),
        ("Control+Enter", "notebook:run-cell"),
        ("Shift+Enter", "runmenu:run"),
        ("Escape j", "notebook:move-cursor-down"),
    ],
)
def test_saving_running_and_escape_reach_jupyter(page, keys, command):
    lab.wait_until_idle(page)
    area(page, "run").locator(".cl-node").first.click()
    for key in keys.split():
        page.keyboard.press(key)
    page.wait_for_function("id => commands.includes(id)", arg=command)


def test_keys_stay_with_a_player_that_ctrl_enter_replaced(page):
    lab.wait_until_idle(page)
    area(page, "run").locator(".cl-node").first.click()
    for key in "Control+Enter", "d", "d":
        page.keyboard.press(key)
    lab.wait_until_idle(page)
    expect(area(page, "run")).to_be_visible()
    for key in "d", "d", "Escape":
        page.keyboard.press(key)
    assert page.evaluate(NOTEBOOK) == UNTOUCHED
