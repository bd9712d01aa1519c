/** @typedef {{name: string, cost: number, damage: number, armor: number}} ShopItem */
/** @typedef {{goal: string, hit_points: number, boss: {hit_points: number, damage: number, armor: number}}} Encounter */

/**
 * A loadout's fight. In a round the player strikes, and then the boss if it still stands.
 * @type {(scene: Scene, loadout: unknown) => {items: ShopItem[], rounds: number, after: (round: number) => number[]}}
 */
function rpgFight({ rules, story }, loadout) {
  const { hit_points: hitPoints, boss } = /** @type {Encounter} */ (story.opening.setup);
  const items = /** @type {string[]} */ (loadout).flatMap((name) =>
    /** @type {ShopItem[]} */ (rules.shop ?? []).filter((item) => item.name === name),
  );
  const dealt = Math.max(1, items.reduce((sum, { damage }) => sum + damage, 0) - boss.armor);
  const taken = Math.max(1, boss.damage - items.reduce((sum, { armor }) => sum + armor, 0));
  const needed = Math.ceil(boss.hit_points / dealt);
  const rounds = Math.min(needed, Math.ceil(hitPoints / taken));
  const after = (/** @type {number} */ round) => [
    Math.max(0, hitPoints - taken * Math.min(round, rounds, needed - 1)),
    Math.max(0, boss.hit_points - dealt * Math.min(round, rounds)),
  ];
  return { items, rounds, after };
}

/** The rounds to stop at: each one, or 30 spread over a longer fight. @param {Scene} scene */
function rpgStops(scene) {
  const rounds = Math.max(0, ...scene.story.steps.map(({ answer }) => (answer ? rpgFight(scene, answer).rounds : 0)));
  const stops = Math.min(rounds, 30);
  return Array.from({ length: stops }, (_, stop) => Math.ceil(((stop + 1) * rounds) / stops));
}

/** @param {ShopItem[]} items */
function rpgPrice(items) {
  return items.reduce((sum, { cost }) => sum + cost, 0);
}

/** @param {Scene} scene */
function rpgWantsWin({ story }) {
  return /** @type {Encounter} */ (story.opening.setup).goal === 'cheapest_win';
}

/** @param {Scene} scene */
function rpgGoal(scene) {
  return rpgWantsWin(scene)
    ? 'The goal: beat the boss for the least gold.'
    : 'The goal: lose to the boss for the most gold.';
}

pictures.set('rpg', {
  reason(scene) {
    const accounts = scene.names.map((name, side) => {
      const own = scene.story.steps.filter((step) => step.side === side);
      const bought = own.find(({ answer }) => answer);
      if (!bought || own.some(({ fault }) => fault))
        return `${name} ${own.find(({ fault }) => fault)?.text ?? 'did not have to buy.'}`;
      const { items, rounds, after } = rpgFight(scene, bought.answer);
      const hasWon = after(rounds)[1] === 0;
      return `${name} spent ${grouped(rpgPrice(items))} gold and ${hasWon ? 'beat' : 'lost to'} the boss.`;
    });
    return [rpgGoal(scene), ...accounts].join(' ');
  },

  epilogue: (scene) => rpgStops(scene).map((round) => ({ text: `Round ${grouped(round)} of the fight.` })),

  draw(scene, shown) {
    const { steps } = scene.story;
    const round =
      rpgStops(scene)
        .slice(0, Math.max(0, shown - steps.length))
        .at(-1) ?? 0;
    const panels = scene.names.map((name, side) => {
      const heading = element('h3', {}, sideBadge(side), element('bdi', {}, name));
      const bought = steps.slice(0, shown).find((step) => step.side === side && step.answer);
      const refused = steps.slice(0, shown).find((step) => step.side === side && step.refused)?.refused;
      const { items, after } = rpgFight(scene, bought?.answer ?? []);
      const gauges = after(bought ? round : 0).map((left, fighter) =>
        element(
          'p',
          { class: 'gauge' },
          fighter ? 'Boss ' : 'Player ',
          element('b', {}, left === 0 ? 'defeated' : counted(left, 'hit point')),
          track(mark(fighter ? 'bar boss' : `bar side-${side}`, 0, left / after(0)[fighter])),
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
        bought
          ? figureList([[grouped(rpgPrice(items)), 'gold']])
          : note(refused ? 'An illegal loadout:' : 'No loadout.'),
        element(
          'ul',
          { class: 'items' },
          lines,
          refused?.map((item) => element('li', {}, item)),
        ),
        bought?.mistake && element('span', { class: 'tag bad' }, '! mistake'),
      );
    });
    return element('div', {}, note(rpgGoal(scene)), element('div', { class: 'loadouts' }, panels));
  },
});
