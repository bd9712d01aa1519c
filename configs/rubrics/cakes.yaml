# Cakes is solved, so a bot that is wrong anywhere in these tests loses points.
title: Cakes
game: cakes
languages: [cpp, python]
seed: 1   # the same seed gives the same marks

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Never makes an illegal move
    check: legal          # as the chooser and in both forced seats, lost positions included
    points: 20

  - name: Wins whenever it may choose
    check: wins_as_chooser
    points: 35
    credit: proportional  # to the piles on which it is right
    lines_up_to: 40       # every line of the opponent, up to this pile
    positions_up_to: 100  # every position that the bot can be led to, up to this pile

  - name: Never gives a win away, by a move or by its choice
    check: converts_wins  # leave this test out for an easier assignment
    points: 15

  - name: Right for large piles, and under any seed
    check: large_piles
    up_to: &largest 10000 # tell your students this
    points: 10

  - name: Has no undefined behaviour
    check: no_undefined_behaviour
    up_to: *largest
    points: 10
