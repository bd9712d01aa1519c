"""Walks the same positions of Connect Four in two ways, and prints how many a second each way reaches."""

import time
from statistics import median

COLUMNS, ROWS, DEPTH = 7, 6, 5


class Port:
    """The rules as a good student would write them again."""

    __slots__ = ("cells", "heights", "mark", "lost")

    def __init__(self, cells, heights, mark, lost):
        self.cells, self.heights, self.mark, self.lost = cells, heights, mark, lost

    def moves(self):
        return [] if self.lost else [column for column in range(COLUMNS) if self.heights[column] < ROWS]

    def after(self, column):
        cells, heights, mark = self.cells.copy(), self.heights.copy(), self.mark
        row = heights[column]
        cells[row * COLUMNS + column] = mark
        heights[column] += 1
        lost = False
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            length = 1
            for way in (1, -1):
                x, y = column + way * across, row + way * up
                while 0 <= x < COLUMNS and 0 <= y < ROWS and cells[y * COLUMNS + x] == mark:
                    length += 1
                    x, y = x + way * across, y + way * up
            if length >= 4:
                lost = True
                break
        return Port(cells, heights, "O" if mark == "X" else "X", lost)


def walk(position, depth):
    """Asks for the moves of the last positions too, as a search does to see whether the game is over."""
    moves = position.moves()
    count = 1
    if depth > 0:
        for move in moves:
            count += walk(position.after(move), depth - 1)
    return count


def pace(position):
    start = time.perf_counter()
    count = walk(position, DEPTH)
    return count, count / (time.perf_counter() - start)


class Player:
    game = "connect"

    def move(self, position):
        if set(position.cells) == {"."}:
            port = Port(list(position.cells), [0] * COLUMNS, "X", False)
            rounds = [(*pace(position), *pace(port)) for _ in range(15)]
            assert all(own == ported for own, _, ported, _ in rounds)
            print(median(own for _, own, _, _ in rounds), median(own / ported for _, own, _, ported in rounds))
        return position.moves()[0]
