# A round robin of cakes. Run it with: arena run configs/cakes.yaml
game: cakes
seed: 7      # leave it out to draw one at random; the results report it
repeat: 1    # how often each pairing plays its set of games

rules:
  cakes: {from: 1, to: 40}   # or one pile (12), or a list ([12, 13, 100]); each bot chooses once on each

# These are the defaults.
limits: {move: 100ms, startup: 2s, memory: 256MiB, output: 64KiB, timeouts: 3}

# Paths are relative to this file.
bots:
  - builtin:perfect
  - builtin:modest
  - builtin:random
  # - ada.cpp                              # built when needed, and named after its file
  # - {name: Grace, path: build/grace.so}
  # - class/*.cpp

# gauntlet: [perfect]   # only these entrants, each against all the others
