game: cakes
seed: 14
rules: {cakes: [6, 7, 12]}
bots: [{name: mine, path: cakes.cpp}, builtin:perfect, builtin:random, builtin:modest]
gauntlet: [mine, perfect]
