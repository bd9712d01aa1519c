# These boards are small enough to solve, so the tests are exact: they try every position that the bot can be
# led to, moving first and second. connect_four.yaml, beside the game's source, is for the full board.
title: Connect
game: .
languages: [cpp, python]
seed: 1
limits: {move: 1s}

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Never makes an illegal move at tic-tac-toe
    check: legal
    rules: &tic_tac_toe {columns: 3, rows: 3, in_a_row: 3, gravity: false}
    points: 10

  - name: Wins every won position of tic-tac-toe
    check: converts_wins
    rules: *tic_tac_toe
    points: 15

  - name: Never loses tic-tac-toe
    check: keeps_ties
    rules: *tic_tac_toe
    points: 15

  - name: Never makes an illegal move with gravity
    check: legal
    rules: &small {columns: 4, rows: 3, in_a_row: 3}
    points: 10

  - name: Wins every won position with gravity
    check: converts_wins
    rules: *small
    points: 20

  - name: Never throws a tie away with gravity
    check: keeps_ties
    rules: {columns: 3, rows: 4, in_a_row: 3}
    points: 10

  - name: Has no undefined behaviour
    check: no_undefined_behaviour
    rules: *small
    points: 10
