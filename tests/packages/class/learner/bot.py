import pickle

import numpy as np
from scipy.signal import convolve2d
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestRegressor

with open("tree.pickle", "rb") as file:
    TREE = pickle.load(file)
# Parts that use other libraries, which the bot has no need of.
KMeans(2, n_init=1).fit(convolve2d(np.eye(8), np.ones((2, 2))))
RandomForestRegressor(3).fit(np.eye(8), range(8)).predict(np.eye(8))


class Player:
    def firstmove(self, cakes):
        return ~TREE.predict([[cakes, 0]])[0]

    def move(self, cakes, last):
        takes = [take for take in (1, 2, 3) if take != last and take <= cakes]
        return takes[np.argmax(TREE.predict([[cakes - take, take] for take in takes]))]
