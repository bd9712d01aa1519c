/**
 * The armies of each battle that has begun, by side. Of several, each begins with a step of neither side's.
 * @type {(steps: Step[]) => number[][][]}
 */
function castlesBattles(steps) {
  /** @type {number[][][]} */
  const battles = [];
  for (const { side, answer } of steps) {
    if (side === undefined || battles.length === 0) battles.push([]);
    if (side !== undefined && answer) battles[battles.length - 1][side] = /** @type {number[]} */ (answer);
  }
  return battles;
}

/** By castle: 1 where the first side leads, and NaN until both have answered. @type {(values: number[], armies: number[][]) => number[]} */
function castlesLeads(values, [first, second]) {
  return values.map((_, castle) => (first && second ? Math.sign(first[castle] - second[castle]) : NaN));
}

/** @type {(scene: Scene, battles: number[][][]) => Child} */
function castlesRunningScore({ rules, names }, battles) {
  const values = /** @type {number[]} */ (rules.values);
  const margins = battles.map((armies) =>
    castlesLeads(values, armies).reduce((sum, lead, castle) => sum + lead * values[castle], 0),
  );
  const [first, second, tied] = [1, -1, 0].map((sign) => margins.filter((margin) => Math.sign(margin) === sign).length);
  const score = `Battles won so far: ${names[0]} ${first}, ${names[1]} ${second}${tied > 0 ? `, and ${tied} tied` : ''}.`;
  return (
    Number(rules.rounds) > 1 &&
    battles.length > 0 &&
    element('p', { class: 'battle' }, element('b', {}, `Battle ${battles.length} of ${rules.rounds}. `), score)
  );
}

pictures.set('castles', {
  spread: {
    heading: 'Where the soldiers went',
    unit: 'soldiers',
    label: (rules, place) => `Castle ${place + 1} · worth ${grouped(/** @type {number[]} */ (rules.values)[place])}`,
  },

  draw(scene, shown) {
    const { rules, names, story } = scene;
    const values = /** @type {number[]} */ (rules.values);
    const battles = castlesBattles(story.steps.slice(0, shown));
    const armies = battles.at(-1) ?? [];
    const most = castlesBattles(story.steps)
      .flat()
      .reduce((soldiers, allocation) => Math.max(soldiers, ...allocation), 1);
    const leads = castlesLeads(values, armies);

    /** @type {(side: number, castle: number) => HTMLElement} */
    const army = (side, castle) => {
      const soldiers = armies[side]?.[castle];
      const share = (soldiers ?? 0) / most;
      const kind = `bar side-${side} ${leads[castle] === (side ? 1 : -1) ? 'beaten' : ''}`;
      return element(
        'td',
        { class: `army army-${side}` },
        element(
          'div',
          {},
          element('b', {}, soldiers === undefined ? '?' : grouped(soldiers)),
          track(share > 0 && (side ? mark(kind, 0, share) : mark(kind, 1 - share, 1))),
        ),
      );
    };
    const rows = values.map((value, castle) => {
      const signs = [
        ['', '▶'],
        ['=', '='],
        ['◀', ''],
      ][leads[castle] + 1] ?? ['', ''];
      return element(
        'tr',
        {},
        army(0, castle),
        element('td', {}, signs[0]),
        element('th', { scope: 'row', title: `Castle ${castle + 1}` }, grouped(value)),
        element('td', {}, signs[1]),
        army(1, castle),
      );
    });
    const headings = names.map((name, side) => {
      const points = values.reduce(
        (sum, value, castle) => sum + (value * (1 + (side ? -1 : 1) * leads[castle])) / 2,
        0,
      );
      return element(
        'th',
        { colspan: 2, class: 'words' },
        sideBadge(side),
        element('bdi', {}, name),
        element('b', { class: 'points' }, Number.isNaN(points) ? '–' : counted(points, 'point')),
      );
    });
    const table = element(
      'table',
      { class: 'armies' },
      element('thead', {}, element('tr', {}, headings[0], element('th', {}, 'Worth'), headings[1])),
      element('tbody', {}, rows),
    );
    return element('div', {}, castlesRunningScore(scene, battles), table);
  },
});
