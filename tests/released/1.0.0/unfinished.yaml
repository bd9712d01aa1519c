game: cakes
seed: 15
rules: {cakes: {from: 1, to: 12}}
limits: {move: 5s}
bots: [{name: mine, path: cakes.cpp}, builtin:perfect, builtin:random, slow.cpp]
