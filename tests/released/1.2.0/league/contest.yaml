game: ../bluff
repeat: 3
bots: [{submissions: download}, builtin:random]
