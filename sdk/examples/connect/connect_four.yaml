# The full board is too large to solve, so these tests are samples, and their feedback says so.
title: Connect Four
game: connect
languages: [cpp, python]
seed: 1
random_moves: 4   # so that two bots without chance do not play the same game again and again

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Never makes an illegal move, check: legal, samples: 20, points: 20}
  - {name: Wins won endgames, check: converts_wins, samples: 30, credit: proportional, points: 30}
  - {name: Beats random moves, check: score_share, opponents: builtin:random, share: 90%, points: 20}
  - {name: Stands up to a search, check: score_share, opponents: builtin:searcher, share: 30%, points: 20}
