from pile import Position


def openings(rules):
    return [Position(1200)]
