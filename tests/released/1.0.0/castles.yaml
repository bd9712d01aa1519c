game: castles
seed: 12
repeat: 3
rules: {rounds: 3}
bots:
  - castles.cpp
  - builtin:adaptive
  - builtin:random
  - {name: Even, allocations: [10, 10, 10, 10, 10, 10, 10, 10, 10, 10]}
  - {plans: plans.csv}
