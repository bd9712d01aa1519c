game: rpg
seed: 13
rules: {random_bosses: 8}
bots: [rpg.cpp, builtin:optimal, builtin:greedy, builtin:random]
