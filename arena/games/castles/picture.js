// Each answer is the soldiers for every castle. A battle is an answer of the first side, then one of the second.
pictures.set('castles', {
  spread: {
    heading: 'Where the soldiers went',
    label: (rules, place) => `Castle ${place + 1} · ${grouped(/** @type {number[]} */ (rules.values)[place])} pt`,
  },

  draw({ rules, names, story }, shown) {
    const values = /** @type {number[]} */ (rules.values);
    const allocations = (/** @type {Step[]} */ steps) =>
      steps.flatMap(({ answer }) => (answer ? [/** @type {number[]} */ (answer)] : []));
    const answers = allocations(story.steps.slice(0, shown));
    const armies = answers.slice(answers.length % 2 ? -1 : -2);
    const most = allocations(story.steps).reduce((soldiers, allocation) => Math.max(soldiers, ...allocation), 1);
    const leads = values.map((_, castle) =>
      armies.length === 2 ? Math.sign(armies[0][castle] - armies[1][castle]) : NaN,
    );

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
    return element(
      'table',
      { class: 'armies' },
      element('thead', {}, element('tr', {}, headings[0], element('th', {}, 'Worth'), headings[1])),
      element('tbody', {}, rows),
    );
  },
});
