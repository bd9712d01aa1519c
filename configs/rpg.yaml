# A round robin of RPG shoppers. Run it with: arena run configs/rpg.yaml
game: rpg
seed: 7

rules:
  goal: cheapest_win   # or costliest_loss
  hit_points: 100      # the player's
  random_bosses: 50    # every pairing meets the same ones
  # Or name the boss, in place of random_bosses:
  # boss: {hit_points: 104, damage: 8, armor: 1}
  # boss_file: boss.txt
  # A shop of your own replaces the default one:
  # shop:
  #   - {name: Stick, slot: weapon, cost: 3, damage: 2}
  #   - {name: Coat, slot: armor, cost: 9, armor: 1}

bots: [builtin:optimal, builtin:greedy, builtin:random]
