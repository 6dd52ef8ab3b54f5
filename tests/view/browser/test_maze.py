from playwright.sync_api import expect

import crawllab as cl


def test_cells_are_described_and_answer_a_quiz(show, page):
    player = show(cl.quiz(cl.bfs(cl.maze(["S7.", ".#G"]))))
    box = player.locator(".cl-ground rect").bounding_box()

    def middle(row, column):
        side = box["width"] / 3
        return box["x"] + (column + 0.5) * side, box["y"] + (row + 0.5) * side

    page.mouse.move(*middle(0, 1))
    expect(player.get_by_role("tooltip")).to_have_text("(0, 1), cost 7 (waiting)")
    page.mouse.click(*middle(1, 0))
    expect(player.get_by_role("status")).to_contain_text("Try again")
    for cell in (0, 1), (1, 0), (0, 2), (1, 2):
        page.mouse.click(*middle(*cell))
    expect(player.get_by_role("status")).to_contain_text("3 of 4 right")
