game: castles
seed: 22
tests:
  - {name: Legal, check: legal, points: 30, credit: proportional, cases: 40}
  - {name: Steady, check: no_faults, opponents: [builtin:uniform, builtin:random], rules: {rounds: 3}, repeat: 5, points: 30, credit: proportional}
  - {name: Share, check: score_share, opponents: [{plans: plans.csv}, builtin:random], repeat: 10, share: 90%, points: 40, credit: proportional}
