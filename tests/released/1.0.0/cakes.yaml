game: cakes
seed: 11
repeat: 2
rules: {cakes: {from: 5, to: 9}}
limits: {move: 2s}
bots: [{name: Søren, author: S., path: cakes.cpp}, builtin:perfect, builtin:random, builtin:modest]
