# Each opponent is stronger than the one before. The last takes a search with a good evaluation.
title: Othello
game: .
languages: [cpp, python]
seed: 1
random_moves: 4   # so that two bots without chance do not play the same game again and again
limits: {move: 1s, game: 10s, late_moves: 2}

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Plays ten games without a fault, check: no_faults, repeat: 5, points: 10}
  - {name: Beats random moves, check: score_share, opponents: builtin:random, share: 80%, margin: 20%, points: 20}
  - {name: Beats greedy, check: score_share, opponents: builtin:greedy, share: 80%, margin: 20%, points: 20}
  - {name: Beats corners, check: score_share, opponents: builtin:corners, share: 80%, margin: 20%, points: 20}
  - {name: Stands up to a search, check: score_share, opponents: builtin:searcher, share: 50%, margin: 20%, points: 20}
