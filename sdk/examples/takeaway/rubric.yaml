# These tests are exact: they try every position that the bot can be led to, moving first and second.
title: Takeaway
game: .
languages: [cpp, python]
seed: 1   # draws the rules of the tests under other rules; choose your own, and students cannot know them

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Never makes an illegal move
    check: legal
    points: 10

  - name: Wins every won position under the usual rules
    check: converts_wins
    points: 30
    credit: proportional

  - name: Never makes an illegal move under other rules
    check: legal
    rules: &unseen {cakes: {from: 1, to: 24}, random_rules: 20}
    points: 10

  - name: Wins every won position under other rules
    check: converts_wins
    rules: *unseen
    points: 30

  - name: Has no undefined behaviour
    check: no_undefined_behaviour
    rules: *unseen
    points: 10
