# No strategy is best against every opponent, so this rubric grades how a bot behaves, with the game's own checks.
title: Prisoner's dilemma
game: .
languages: [cpp, python]
seed: 1

tests:
  - {name: Builds and loads, check: loads, points: 5}
  - {name: Never faults, check: legal, rules: {noise: 10}, points: 10}
  - {name: Is never the first to defect, check: nice, points: 25}
  - {name: Answers defection, check: provocable, points: 25}
  - {name: Forgives, check: forgiving, points: 25}
  - {name: Has no undefined behaviour, check: no_undefined_behaviour, rules: {noise: 10}, points: 10}
