title: Bluff
game: ../bluff
languages: [cpp, python]
seed: 7
due: 2027-02-01T23:59:00+01:00
late: {penalty: 10%, per: 1d, at_most: 50%}
tests:
  - {name: Legal, check: legal, points: 20, credit: proportional}
  - {name: Raises on a ten, check: raises_tens, points: 20, credit: proportional, visibility: hidden}
  - {name: Beats chance, check: score_share, opponents: [builtin:random], repeat: 20, share: 100%, points: 30,
     credit: proportional, visibility: hidden}
  - {name: Contest, check: class_rank, repeat: 5, points: 20}
  - {name: Style, check: manual, points: 10}
