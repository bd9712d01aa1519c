game: rpg
seed: 23
tests:
  - {name: Legal, check: legal, points: 30, credit: proportional, cases: 50}
  - {name: Goal, check: meets_goal, points: 30, credit: proportional, cases: 50}
  - {name: Optimal, check: optimal, points: 40, credit: proportional, cases: 50}
