// What a league adds: movement and history on the public page, and a student's own page.

/** @typedef {NonNullable<Entrant['history']>} RankHistory */

/** Since the edition that this is compared with, or the last that it played before that. @type {(run: Run, entrant: Entrant) => number | undefined} */
function placesGained({ edition }, { history = [], rank }) {
  const before = history.findLast(([number]) => number <= (edition?.comparedWith ?? 0))?.[1];
  return before && rank ? before - rank : undefined;
}

/** @param {Run} run @param {Entrant} entrant */
function movement(run, entrant) {
  if (entrant.rank === null) return '';
  const gained = placesGained(run, entrant);
  if (gained === undefined) return 'new';
  return gained === 0 ? '=' : `${gained > 0 ? '▲' : '▼'} ${Math.abs(gained)}`;
}

/** A dot for each of the last editions, the higher the better. @type {(history: RankHistory, run: Run) => HTMLElement} */
function rankDots(history, { rankedCount, edition }) {
  const last = edition?.number ?? 1;
  const span = Math.min(last, 20);
  const shown = history.filter(([number, rank]) => number > last - span && rank > 0);
  const dots = shown.map(([number, rank]) => {
    const dot = mark('dot', 1 - (last - number) / Math.max(1, span - 1));
    dot.style.top = `${100 * Math.min(1, (rank - 1) / Math.max(1, rankedCount - 1))}%`;
    return dot;
  });
  if (shown.length === 0) return element('span', {});
  const label = `Ranks: ${shown.map(([, rank]) => rank).join(', ')}`;
  return element('span', { class: 'track ranks', role: 'img', 'aria-label': label, title: label }, dots);
}

/** @param {Run} run @returns {Column[]} */
function leagueColumns(run) {
  if (!run.edition) return [];
  const version = (/** @type {Entrant} */ { history }) => history?.at(-1)?.[2];
  /** @type {Column} */
  const move = {
    heading: 'Move',
    key: (entrant) => placesGained(run, entrant),
    cell: (entrant) => movement(run, entrant),
  };
  return [
    ...(run.format === 'knockout' ? [] : [move]),
    {
      heading: 'History',
      kind: 'minor',
      key: ({ history }) => history?.length,
      cell: ({ history }) => rankDots(history ?? [], run),
    },
    { heading: 'Version', kind: 'minor', key: version, cell: (entrant) => String(version(entrant)) },
  ];
}

/** @param {RankHistory} history */
function historyTable(history) {
  const headings = ['Edition', 'Rank', 'Version'].map((heading) => element('th', { scope: 'col' }, heading));
  const rows = [...history].reverse().map((cells) => tableRow(cells.map((cell) => element('td', {}, cell ? grouped(cell) : '–'))));
  return element('table', { class: 'history' }, element('thead', {}, tableRow(headings)), element('tbody', {}, rows));
}

/** @type {(run: Run, meetings: Meetings) => HTMLElement[]} */
function ownSections(run, meetings) {
  const versions = run.versions ?? [];
  const playing = run.entrants[0].history?.at(-1)?.[2] ?? 1;
  const trouble = versions.at(-1)?.problem;
  const outcome = playing < versions.length ? `so version ${playing} plays on` : 'so it forfeits its games';
  const entries = versions.map(({ edition, problem }, place) => {
    const summary = [
      `Version ${place + 1}, from edition ${edition}`,
      place + 1 === playing && element('span', { class: 'tag' }, 'playing'),
      problem && element('span', { class: 'tag bad' }, 'did not work'),
    ];
    return problem
      ? element('details', {}, element('summary', {}, summary), element('samp', { tabindex: 0 }, problem))
      : element('p', {}, summary);
  });
  return [
    section(
      'you',
      'Your bot',
      element('p', {}, 'On the leaderboard you are ', element('bdi', { class: 'name' }, run.entrants[0].name), '.'),
      trouble && [
        element('p', { class: 'bad' }, `Your latest upload, version ${versions.length}, does not work, ${outcome}.`),
        element('samp', { tabindex: 0 }, trouble),
      ],
      botSheet(run, meetings, 0),
    ),
    section('versions', 'Your versions', entries.reverse()),
  ];
}
