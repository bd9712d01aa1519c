from itertools import accumulate


def share_out(soldiers, weights):
    if sum(weights) <= 0:
        weights = [1] * len(weights)
    due = [0] + [int(soldiers * (so_far / sum(weights)) + 0.5) for so_far in accumulate(weights)]
    return [after - before for before, after in zip(due, due[1:])]
