"""Gives each bot of the class a model of which positions of cakes are lost."""

import pickle
from functools import cache

import numpy as np
import torch
from sklearn.tree import DecisionTreeClassifier


@cache
def is_lost(cakes, last):
    if cakes == 0 or (cakes, last) == (1, 1):
        return False
    return not any(is_lost(cakes - take, take) for take in (1, 2, 3) if take != last and take <= cakes)


positions = [(cakes, last) for cakes in range(13) for last in range(4)]
lost = [is_lost(*position) for position in positions]
with open("class/learner/tree.pickle", "wb") as file:
    pickle.dump(DecisionTreeClassifier().fit(np.array(positions), lost), file)

layer = torch.nn.Linear(len(positions), 1)
optimiser = torch.optim.SGD(layer.parameters(), lr=5)
for _ in range(200):
    optimiser.zero_grad()
    guesses = layer(torch.eye(len(positions)))[:, 0]
    torch.nn.functional.binary_cross_entropy_with_logits(guesses, torch.tensor(lost, dtype=torch.float)).backward()
    optimiser.step()
torch.save(layer.state_dict(), "class/network/weights.pt")
