# Cakes is solved, so these tests are exact: a bot that is wrong anywhere in them loses points.
title: Cakes
game: cakes
seed: 1   # the same seed gives the same marks

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Never makes an illegal move
    check: legal          # as the chooser and in both forced seats, lost positions included
    points: 30

  - name: Wins whenever it may choose
    check: wins_as_chooser
    points: 45
    credit: proportional  # to the piles on which it is right
    lines_up_to: 40       # every line of the opponent, up to this pile
    positions_up_to: 100  # every position that the bot can be led to, up to this pile

  - name: Wins every won position that it is handed
    check: converts_wins  # leave this test out for an easier assignment
    points: 15
