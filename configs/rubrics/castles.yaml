# Castles has no best plan, so strength is measured against fixed opponents.
title: Castles
game: castles
languages: [cpp, python]
seed: 1   # the same seed gives the same marks

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Legal for any castles and soldiers
    check: legal
    points: 40

  - name: Never faults in a long game
    check: no_faults
    rules: {rounds: 20}
    opponents: [builtin:random, builtin:adaptive]
    points: 10

  - name: Strong against a field
    check: score_share
    opponents: [{plans: castles-field.csv}]   # 200 generated plans in six styles
    share: 65%
    points: 40
    credit: proportional
