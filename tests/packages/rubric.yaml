game: cakes
languages: [python]
packages: [sklearn, torch]
rules: {cakes: {from: 1, to: 12}}
limits: {memory: 64MiB}
tests:
  - {name: Wins, check: wins_as_chooser, positions_up_to: 12, points: 10}
