game: .
languages: [cpp, python]
hidden_seed: 8317562904413
tests:
  - {name: Practice, check: average_score, rules: {answers: practice}, at_least: 3, points: 1}
  - {name: Exam, check: average_score, rules: {answers: exam}, at_least: 2, points: 2, visibility: hidden}
  - {name: No repeats, check: no_repeats, points: 4, visibility: hidden}
