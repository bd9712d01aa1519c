# The ladder of the demonstration site. Each student's last working upload joins these bots.
game: othello
random_moves: 4
repeat: 2
limits: {move: 1s, game: 10s}
bots:
  - {path: builtin:random, name: Random, benchmark: true}
  - {path: builtin:greedy, name: Greedy, benchmark: true}
  - {path: builtin:corners, name: Corners, benchmark: true}
