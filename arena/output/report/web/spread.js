/** A box plot for each place of a plan, with one entrant's numbers laid over it. @param {Run} run */
function spreadSection({ spread, game, rules, entrants }) {
  if (!spread) return null;
  const words = pictures.get(game)?.spread;
  const answering = entrants.filter((entrant) => entrant.plan ?? entrant.meanAnswer);
  const optionFor = (/** @type {Entrant} */ { name }) => new Option(name);
  const choice = element('select', { 'aria-label': 'The entrant to compare' }, answering.slice(0, 100).map(optionFor));
  // Thousands of options would slow the opening of the page.
  choice.addEventListener('focus', () => choice.append(...answering.slice(choice.length).map(optionFor)));
  const body = element('tbody', {});
  const axis = element('td', { class: 'plot axis' });

  const draw = () => {
    const chosen = answering[choice.selectedIndex];
    const own = chosen?.plan ?? chosen?.meanAnswer ?? [];
    const most = Math.max(1, ...own, ...spread.places.map(({ quantiles }) => quantiles[4]));
    fill(
      axis,
      element(
        'div',
        {},
        [0, most / 2, most].map((number) => element('small', {}, grouped(number))),
      ),
      element('small', {}, words?.unit),
    );
    fill(
      body,
      spread.places.map(({ mean, quantiles }, place) => {
        const [least, low, median, high, greatest] = quantiles.map((number) => number / most);
        return tableRow(
          element('th', { scope: 'row', class: 'words' }, words?.label(rules, place) ?? `Place ${place + 1}`),
          element(
            'td',
            { class: 'plot' },
            track(
              mark('whisker', least, greatest),
              mark('box', low, high),
              mark('median', median),
              place < own.length && mark('diamond', own[place] / most),
            ),
          ),
          element('td', { class: 'minor' }, `${grouped(quantiles[1])} to ${grouped(quantiles[3])}`),
          element('td', { class: 'minor' }, grouped(quantiles[2])),
          element('td', {}, grouped(mean)),
          element('td', {}, element('b', {}, place < own.length && grouped(own[place]))),
        );
      }),
    );
  };
  choice.addEventListener('change', draw);
  draw();

  const headings = [
    ['', ''],
    ['', ''],
    ['Middle half', 'minor'],
    ['Median', 'minor'],
    ['Mean', ''],
    ['◆', ''],
  ].map(([heading, kind]) => element(heading ? 'th' : 'td', { class: kind }, heading));
  return section(
    'spread',
    words?.heading ?? 'How the field answered',
    element('label', {}, '◆ ', choice),
    element(
      'div',
      { class: 'scroller' },
      element(
        'table',
        {},
        element('thead', {}, tableRow(headings)),
        body,
        element('tfoot', {}, tableRow(element('td', {}), axis)),
      ),
    ),
    note(
      `Of ${counted(spread.entrants, 'entrant')}, a box holds the middle half and its line the middle 90%; the tick is the median.` +
        (entrants.some(({ meanAnswer }) => meanAnswer)
          ? ' A bot counts once, with its mean over a sample of its games.'
          : ''),
    ),
  );
}
