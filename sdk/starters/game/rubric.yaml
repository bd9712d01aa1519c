title: "nim"
game: .   # the folder that this file is in
languages: [cpp, python]
seed: 1

tests:
  - {name: Builds and loads, check: loads, points: 10}
  - {name: Never makes an illegal move, check: legal, points: 20}
  - {name: Has no undefined behaviour, check: no_undefined_behaviour, points: 10}
  - {name: Wins every won position, check: converts_wins, points: 60}
  # For a game that can be tied:
  # - {name: Never loses a tied position, check: keeps_ties, points: 30}
  # For a game that is too large to solve. The random moves give each pair of games another opening.
  # - {name: Beats the staff, check: score_share, opponents: [staff.cpp], share: 70%, random_moves: 4, points: 30}
