game: takeaway
format: knockout
seed: 13
bots: [greedy.py, builtin:random, {name: second, path: greedy.py}, builtin:perfect, wrong.py]
