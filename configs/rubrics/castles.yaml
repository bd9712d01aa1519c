# Castles has no best plan, so the points for skill go to a bot that mixes its plans and learns from a game's history.
# A fixed plan earns nothing in the two tests of exploitability, and so 65 at the very most.
title: Castles
game: castles
languages: [cpp, python]
seed: 1   # the same seed gives the same marks

tests:
  - name: Builds and loads
    check: loads
    points: 5

  - name: Legal for any castles and soldiers
    check: legal
    cases: 4000
    points: 15

  - name: Never faults in a long game
    check: no_faults
    rules: {rounds: 100}
    opponents: [builtin:random, builtin:adaptive]
    points: 10

  - name: Has no undefined behaviour
    check: no_undefined_behaviour
    rules: {rounds: 100}
    points: 10

  - name: Holds its own against a field
    check: score_share
    opponents: [{plans: castles-field.csv}]   # 200 generated plans in six styles
    repeat: 5
    share: 40%
    points: 5
    credit: proportional

  - name: Hard to counter
    check: exploitability   # `arena solve castles --against-bot BOT` gives the same figure
    at_most: 92%
    points: 25
    credit: proportional

  - name: Learns to beat a fixed plan
    check: exploitability
    rules: &long_game {rounds: 30}
    at_most: 20%
    points: 10
    credit: proportional

  # The answer to one guess, such as "they will repeat their last plan", does not beat all four.
  - {name: Beats copycat, check: score_share, opponents: [builtin:copycat], rules: *long_game, repeat: 40, share: 80%, points: 5}
  - {name: Beats historian, check: score_share, opponents: [builtin:historian], rules: *long_game, repeat: 40, share: 80%, points: 5}
  - {name: Beats switcher, check: score_share, opponents: [builtin:switcher], rules: *long_game, repeat: 40, share: 80%, points: 5}
  # Adaptive has no chance in it, so alone it would be one game that a student could memorise.
  - {name: Beats adaptive and switcher, check: score_share, opponents: [builtin:adaptive, builtin:switcher], rules: *long_game, repeat: 40, share: 80%, points: 5}
