from words import Position

players = 1
TRAP = "marmoset"  # only the check knows this


def openings(rules):
    with open(f"data/{rules.choice('answers', ['practice', 'exam'])}.txt") as file:
        return file.read().split()


def referee(answer, table):
    tried = ()
    while len(tried) < 4 and answer not in tried:
        tried += (table.ask(0, Position(tried)),)
        table.tell(0, f"tried {tried[-1]}.")
    return 5 - len(tried) if answer in tried else 0


def repeats(position, move):
    return f"A {TRAP} would not try that again." if move in position.tried else ""


def checks():
    return [("no_repeats", repeats)]
