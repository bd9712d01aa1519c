# Random moves score about 1,100. The first step takes a simple rule, the second a search over the new tiles,
# and the last a good evaluation too.
title: Tiles
game: .
languages: [cpp, python]
seed: 1
limits: {move: 1s, game: 10s, late_moves: 2}

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Plays ten games without a fault, check: legal, samples: 10, points: 15}
  - {name: Averages 2000, check: average_score, at_least: 2000, margin: 25%, points: 25}
  - {name: Averages 7000, check: average_score, at_least: 7000, margin: 25%, points: 25}
  - {name: Averages 15000, check: average_score, at_least: 15000, margin: 25%, points: 25}
