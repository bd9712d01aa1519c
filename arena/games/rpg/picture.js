// The setup is the goal, the player's hit points, and the boss's hit points, damage and armor. An answer names items.

/** @typedef {{name: string, cost: number, damage: number, armor: number}} ShopItem */

/**
 * A loadout's fight. In a round the player strikes, and then the boss if it still stands.
 * @type {(scene: Scene, loadout: string[]) => {items: ShopItem[], rounds: number, after: (round: number) => number[]}}
 */
function rpgFight({ rules, story }, loadout) {
  const [, hitPoints, bossHitPoints, bossDamage, bossArmor] = story.opening.numbers;
  const items = loadout.flatMap((name) =>
    /** @type {ShopItem[]} */ (rules.shop ?? []).filter((item) => item.name === name),
  );
  const dealt = Math.max(1, items.reduce((sum, { damage }) => sum + damage, 0) - bossArmor);
  const taken = Math.max(1, bossDamage - items.reduce((sum, { armor }) => sum + armor, 0));
  const needed = Math.ceil(bossHitPoints / dealt);
  const rounds = Math.min(needed, Math.ceil(hitPoints / taken));
  const after = (/** @type {number} */ round) => [
    Math.max(0, hitPoints - taken * Math.min(round, rounds, needed - 1)),
    Math.max(0, bossHitPoints - dealt * Math.min(round, rounds)),
  ];
  return { items, rounds, after };
}

/** The rounds to stop at: each one, or 30 spread over a longer fight. @param {Scene} scene */
function rpgStops(scene) {
  const rounds = Math.max(0, ...scene.story.steps.map(({ texts }) => (texts ? rpgFight(scene, texts).rounds : 0)));
  const stops = Math.min(rounds, 30);
  return Array.from({ length: stops }, (_, stop) => Math.ceil(((stop + 1) * rounds) / stops));
}

pictures.set('rpg', {
  epilogue: (scene) => rpgStops(scene).map((round) => ({ text: `Round ${grouped(round)} of the fight.` })),

  draw(scene, shown) {
    const { steps, opening } = scene.story;
    const round =
      rpgStops(scene)
        .slice(0, Math.max(0, shown - steps.length))
        .at(-1) ?? 0;
    const panels = scene.names.map((name, side) => {
      const heading = element('h3', {}, sideBadge(side), element('bdi', {}, name));
      const bought = steps.slice(0, shown).find((step) => step.side === side && step.texts);
      const { items, after } = rpgFight(scene, bought?.texts ?? []);
      const gauges = after(bought ? round : 0).map((left, fighter) =>
        element(
          'p',
          { class: 'gauge' },
          fighter ? 'Boss ' : 'Player ',
          element('b', {}, left === 0 ? 'defeated' : `${grouped(left)} hit points`),
          track(mark(fighter ? 'bar boss' : `bar side-${side}`, 0, left / opening.numbers[1 + fighter])),
        ),
      );
      const lines = items.map((item) =>
        element(
          'li',
          {},
          item.name,
          element(
            'small',
            {},
            [
              item.damage && `+${grouped(item.damage)} damage`,
              item.armor && `+${grouped(item.armor)} armor`,
              `${grouped(item.cost)} gold`,
            ]
              .filter(Boolean)
              .join(' · '),
          ),
        ),
      );
      return element(
        'div',
        {},
        heading,
        gauges,
        bought ? figureList([[grouped(items.reduce((sum, { cost }) => sum + cost, 0)), 'gold']]) : note('No loadout.'),
        element('ul', { class: 'items' }, lines),
        bought?.mistake && element('span', { class: 'tag bad' }, '! mistake'),
      );
    });
    return element('div', { class: 'loadouts' }, panels);
  },
});
