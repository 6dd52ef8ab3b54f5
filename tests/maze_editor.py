"""What a person does with a maze in the panel, in any notebook front end."""

from playwright.sync_api import expect

CELL = """import crawllab as cl
panel = cl.explore(cl.maze(["........", "S......G", "........", "........"]))
panel"""
ROWS, COLUMNS = 4, 8
MAZE_BOX = "document.querySelector('.cl-ground rect').getBoundingClientRect().toJSON()"


def drag(page, *cells):
    """Press on the first (row, column), and go through the others. The button stays down."""
    box = page.evaluate(MAZE_BOX)
    for index, (row, column) in enumerate(cells):
        x = box["x"] + (column + 0.5) * box["width"] / COLUMNS
        page.mouse.move(x, box["y"] + (row + 0.5) * box["height"] / ROWS)
        if index == 0:
            page.mouse.down()
    return lambda row: page.mouse.move(x, box["y"] + (row + 0.5) * box["height"] / ROWS)


def draw_erase_and_move(page):
    panel = page.locator(".cl-panel")
    sentence = panel.get_by_role("status")
    expect(sentence).to_contain_text("7 links", timeout=60_000)
    panel.locator(".cl-maze").scroll_into_view_if_needed()
    for _ in range(2):
        go_on_to_row = drag(page, (0, 3), (2, 3))
        expect(sentence).to_contain_text("11 links")  # the picture is new, and the drag goes on
        go_on_to_row(3)
        page.mouse.up()
        expect(panel.get_by_role("alert")).to_contain_text("No path")

        drag(page, (0, 3))  # a click on a wall erases it
        page.mouse.up()
        expect(sentence).to_contain_text("9 links")
        panel.get_by_role("button", name="Undo", exact=True).click()
        expect(panel.get_by_role("alert")).to_contain_text("No path")
        drag(page, (0, 3))
        page.mouse.up()
        expect(sentence).to_contain_text("9 links")
        drag(page, (1, 7), (1, 1))  # G goes through the wall, and leaves it whole
        page.mouse.up()
        expect(sentence).to_contain_text("1 link.")
        drag(page, (1, 0), (1, 4))
        page.mouse.up()
        expect(sentence).to_contain_text("5 links")

        panel.get_by_role("button", name="Use keys").click()
        for key in "ArrowUp", "ArrowLeft", "g":
            page.keyboard.press(key)
        expect(sentence).to_contain_text("the goal (0,0)")
        panel.get_by_role("button", name="Undo all").click()
        expect(sentence).to_contain_text("7 links")
        panel.get_by_role("button", name="Undo", exact=True).click()
        expect(sentence).to_contain_text("the goal (0,0)")
        panel.get_by_role("button", name="Undo all").click()
        expect(sentence).to_contain_text("7 links")

    panel.get_by_role("combobox", name="Draw").select_option("9")
    for cells, links in ([(1, 6)], 7), ([(1, 7), (1, 6)], 6), ([(1, 6), (1, 7)], 7):
        drag(page, *cells)  # mud is drawn; G steps onto it, and off again
        page.mouse.up()
        expect(sentence).to_contain_text(f"{links} links")
    expect(panel.locator(".cl-maze").get_by_text("9", exact=True).first).to_be_visible()
