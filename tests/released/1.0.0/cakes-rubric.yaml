title: Homework
game: cakes
seed: 21
tests:
  - {name: Loads, check: loads, points: 10}
  - {name: Legal, check: legal, points: 20, credit: proportional, lines_up_to: 8, positions_up_to: 12}
  - {name: Wins, check: wins_as_chooser, points: 30, credit: proportional, lines_up_to: 8, positions_up_to: 12}
  - {name: Converts, check: converts_wins, points: 10, credit: proportional, positions_up_to: 9, visibility: hidden}
  - {name: Share, check: score_share, opponents: [builtin:random], share: 90%, points: 10, credit: proportional}
  - {name: Rank, check: class_rank, points: 20, rules: {cakes: {from: 1, to: 10}}}
