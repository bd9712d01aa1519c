# Each test asks generated encounters, and compares with the exact answer.
title: RPG
game: rpg
languages: [cpp, python]
seed: 1   # choose a seed of your own, and the encounters are ones that students have not seen

tests:
  - name: Builds and loads
    check: loads
    points: 10

  - name: Always buys a legal loadout
    check: legal
    cases: 75
    points: 20

  - name: Meets the goal
    check: meets_goal
    cases: 75
    points: 20
    credit: proportional

  - name: Finds the cheapest win
    check: optimal
    goal: cheapest_win
    cases: 250
    bosses_up_to: &largest {hit_points: 200, damage: 15, armor: 15}
    points: 20
    credit: proportional

  - name: Finds the costliest loss
    check: optimal
    goal: costliest_loss
    cases: 250
    bosses_up_to: *largest
    points: 20
    credit: proportional

  - name: Has no undefined behaviour
    check: no_undefined_behaviour
    cases: 50
    bosses_up_to: *largest
    points: 10
