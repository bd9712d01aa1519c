# The assignment of the demonstration site, which `./dev site` starts.
title: Othello
description: Teach a bot to play Othello. Upload as often as you like, and see how far it climbs.
game: othello
languages: [python, cpp]
random_moves: 4
limits: {move: 1s, game: 10s}

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Plays ten games without a fault, check: no_faults, repeat: 5, points: 20}
  - {name: Beats greedy, check: score_share, opponents: builtin:greedy, share: 80%, margin: 20%, points: 30}
  - {name: Beats corners, check: score_share, opponents: builtin:corners, share: 80%, margin: 20%, points: 30, visibility: hidden}
  - {name: Clear code, check: manual, points: 10}
