# A war of castles between bots and fixed plans. Run it with: arena run configs/castles.yaml
game: castles
seed: 7

rules:
  values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]   # what each castle is worth
  soldiers: 100
  rounds: 5    # battles in a game; a bot sees the earlier ones

bots:
  - builtin:uniform
  - builtin:random
  - builtin:proportional
  - builtin:majority
  - builtin:adaptive
  - {name: All to Castle Ten, author: Samples, allocations: [0, 0, 0, 0, 0, 0, 0, 0, 0, 100]}
  - {name: Odd Ones, author: Samples, allocations: [4, 0, 12, 0, 20, 0, 28, 0, 36, 0]}
  # - {plans: entries.csv}   # one plan a row, as a spreadsheet or a form exports them
