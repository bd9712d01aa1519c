title: Bluff in teams
game: ../bluff
languages: [python]
hidden_seed: 5c0e97d1a83f6b42
late: {penalty: 10%, per: 1d}
tests:
  - {name: Legal, check: legal, points: 50, credit: proportional}
  - {name: Beats chance, check: score_share, opponents: [builtin:random], repeat: 20, share: 100%, points: 50,
     credit: proportional, visibility: hidden}
