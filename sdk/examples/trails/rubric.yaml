# The bot sits among three of a kind. A game gives it from 0 to 3 points, and 1.5 is as good as they are.
title: Trails
game: .
languages: [cpp, python]
seed: 1
limits: {move: 1s, game: 5s, late_moves: 2}

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Never faults, check: no_faults, opponents: builtin:cautious, repeat: 3, points: 15}
  - {name: Outlives cautious, check: average_score, opponents: builtin:cautious, at_least: 2.3, margin: 0.4, points: 25}
  - {name: Outlives hugger, check: average_score, opponents: builtin:hugger, at_least: 2.0, margin: 0.4, points: 25}
  - {name: Outlives roomy, check: average_score, opponents: builtin:roomy, at_least: 1.7, margin: 0.4, points: 25}
