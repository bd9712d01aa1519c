from random import Random

from arena.game import GameTable, RuleReader

from trails import HEADS, Cell, Move, Position

players = range(2, 5)
rank_by = "points"

STARTS = ["north", "south", "east", "west"]


def openings(rules: RuleReader) -> list[int]:
    return [rules.number("size", 15, 5, 50)]


def describe(size: int) -> str:
    return f"Light cycles on {size} by {size}. Outlive the others."


def turned_round(cell: Cell, size: int) -> list[Cell]:
    """It, and where half a turn and each quarter turn of the board take it."""
    column, row = cell
    last = size - 1
    return [cell, Cell(last - column, last - row), Cell(last - row, column), Cell(row, last - column)]


def start(size: int, seats: int, random: Random) -> Position:
    """The board looks the same from each start, and no wall stands next to one."""
    starts = turned_round(Cell(size // 2, size // 5), size)
    letters = dict(zip(starts[:seats], HEADS))
    for _ in range(size // 5):
        wall = Cell(random.randrange(size), random.randrange(size))
        if all(abs(wall.column - column) + abs(wall.row - row) > 1 for column, row in starts):
            letters.update(dict.fromkeys(turned_round(wall, size), "#"))
    board = ("".join(letters.get(Cell(column, row), ".") for column in range(size)) for row in range(size))
    return Position(tuple(board), tuple(starts[:seats]), 0)


def referee(size: int, table: GameTable[Position, Move]) -> list[float]:
    now = start(size, table.players, table.random)
    living = list(range(table.players))
    table.show(now.board)
    for seat in living:
        table.tell(seat, f"starts in the {STARTS[seat]}, as {HEADS[seat]}.")

    scores = [table.players - 1.0] * table.players
    while len(living) > 1:
        moves = {seat: table.ask(seat, Position(now.board, now.heads, seat)) for seat in living}
        now = now.after_all(moves)
        out = [seat for seat in living if now.heads[seat] is None]
        for seat in living:
            if seat == living[-1]:
                table.show(now.board)
            table.tell(seat, f"went {moves[seat]}{', and crashed' if seat in out else ''}.")
        for seat in out:
            scores[seat] = table.players - len(living) + (len(out) - 1) / 2
        living = [seat for seat in living if seat not in out]
    return scores
