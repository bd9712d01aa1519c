"""All guess a secret number, three times. With `secret`, it has no chance."""

from guess import Position

players = range(1, 9)
rank_by = "points"
worst_score = -99


def openings(rules):
    return [rules.number("secret", 0, 0, 20)]


def referee(fixed, table):
    scores = [0] * table.players
    for round in range(3):
        secret = fixed or table.random.randint(1, 20)
        bids = table.ask_all([Position(seat, round) for seat in range(table.players)])
        table.remark(f"The secret was {secret}.")
        for seat, bid in enumerate(bids):
            table.tell(seat, f"guessed {bid}.")
            scores[seat] -= abs(bid - secret)
    return scores


def checks():
    return [("modest", lambda position, move: "Too high." if move > 15 else "")]
