/** @typedef {TableColumn<Entrant>} Column */

/** @param {Entrant} entrant */
function searchText({ name, author }) {
  return `${name}\n${author ?? ''}`;
}

/** @type {(entrants: Entrant[], columns: Column[], firstRows: number) => HTMLElement[]} */
function entrantTable(entrants, columns, firstRows) {
  return sortableTable(entrants, columns, firstRows, { label: 'Search by name or author', text: searchText });
}

/** A benchmark has no rank, but keeps its place. @param {Run} run @returns {Column} */
function rankColumn(run) {
  const places = new Map(run.entrants.map((entrant, place) => [entrant, place]));
  return { heading: 'Rank', key: (entrant) => places.get(entrant), cell: rankOf, rising: true };
}

/** @param {Run} run @returns {Column} */
function nameColumn(run) {
  return {
    heading: 'Name',
    kind: 'words',
    rising: true,
    key: ({ name }) => name,
    cell(entrant) {
      const { name, author, challenger, plan, rank } = entrant;
      return [
        linkTo(run, { bot: run.entrants.indexOf(entrant) }, element('bdi', { class: 'name' }, name)),
        challenger && element('span', { class: 'tag' }, 'challenger'),
        rank === null && element('span', { class: 'tag' }, 'benchmark'),
        author && element('small', {}, author),
        plan && plan.length <= 20 && element('small', { class: 'minor' }, plan.join(' ')),
      ];
    },
  };
}

/**
 * A figure, and a chart of its interval.
 * @type {(heading: string, kind: string | undefined, figures: (entrant: Entrant) => number[], write: (figure: number) => string) => Column[]}
 */
function intervalColumns(heading, kind, figures, write) {
  let [least, most] = [0, 0];
  const along = (/** @type {number} */ figure) => (figure - least) / (most - least || 1);
  return [
    { heading, kind, key: (entrant) => figures(entrant)[0], cell: (entrant) => figures(entrant).slice(0, 1).map(write) },
    {
      heading: '95% interval',
      kind: 'chart minor',
      key: (entrant) => figures(entrant)[1],
      // On the scale of a whole large field, the leaders' intervals would be specks.
      prepare(shown) {
        const ends = shown.flatMap(figures);
        [least, most] = [Math.min(...ends), Math.max(...ends)];
      },
      cell(entrant) {
        const [figure, low, high] = figures(entrant);
        return (
          low !== undefined &&
          element(
            'div',
            {},
            track(mark('range', along(low), along(high)), mark('dot', along(figure))),
            element('small', {}, `${write(low)} to ${write(high)}`),
          )
        );
      },
    },
  ];
}

/** @param {Run} run @returns {Column[]} */
function meritColumns({ entrants, format, rankBy }) {
  if (rankBy === 'points') {
    return [
      ...intervalColumns('Points a game', undefined, ({ points }) => points ?? [], pointsOf),
      { heading: 'Games', kind: 'minor', key: gamesOf, cell: (entrant) => grouped(gamesOf(entrant)) },
    ];
  }
  const ratings = intervalColumns('Rating', format === 'ladder' ? undefined : 'minor', ({ rating }) => rating ?? [], String);
  return [
    { heading: 'Score', key: scoreOf, cell: (entrant) => element('b', {}, grouped(scoreOf(entrant))) },
    { heading: 'Won-lost-tied', kind: 'minor', key: ({ wins }) => wins, cell: recordOf },
    ...(entrants.some(({ rating }) => rating) ? ratings : []),
  ];
}

/** @param {Run} run */
function standingsSection(run) {
  const { entrants, entrantCount } = run;
  const gauntlet = run.format === 'gauntlet';
  /** @type {Column[]} */
  const columns = [rankColumn(run), nameColumn(run), ...meritColumns(run), ...leagueColumns(run)];
  if (run.format === 'swiss') {
    columns.splice(3, 0, {
      heading: 'Tie-break',
      key: ({ tieBreak }) => tieBreak,
      cell: ({ tieBreak }) => grouped(tieBreak ?? 0),
    });
    if (entrants.some(({ byes }) => byes))
      columns.splice(4, 0, { heading: 'Byes', key: ({ byes }) => byes, cell: ({ byes }) => grouped(byes ?? 0) });
  } else if (run.format === 'knockout') {
    const reached = (/** @type {Entrant} */ { roundsWon = 0 }) =>
      roundsWon === run.rounds ? 'Winner' : roundName(run, roundsWon);
    columns.splice(2, 0, { heading: 'Reached', key: ({ roundsWon }) => roundsWon, cell: reached });
  } else if (run.format === 'ladder' && entrants[0].rating) {
    columns.splice(2, 1);
  } else if (run.rankBy === 'wins' && (gauntlet || run.players > 2 || new Set(entrants.map(gamesOf)).size > 1)) {
    columns.splice(
      3,
      0,
      { heading: 'Games', kind: 'minor', key: gamesOf, cell: (entrant) => grouped(gamesOf(entrant)) },
      { heading: 'Share', key: shareOf, cell: (entrant) => `${percent(shareOf(entrant))}%` },
    );
  }
  if (!run.edition && entrants.some(({ faults }) => faults > 0)) {
    columns.push({
      heading: 'Faults',
      key: ({ faults }) => faults,
      cell: ({ faults }) => faults > 0 && element('a', { href: '#faults', class: 'bad' }, grouped(faults)),
    });
  }
  /** @type {(heading: string, challengers: boolean) => HTMLElement[]} */
  const group = (heading, challengers) => {
    const members = entrants.filter(({ challenger }) => Boolean(challenger) === challengers);
    return [element('h3', {}, heading), ...entrantTable(members, columns, 25)];
  };
  return section(
    'standings',
    'Standings',
    gauntlet ? [...group('Challengers', true), ...group('The others', false)] : entrantTable(entrants, columns, 25),
    entrants.length < entrantCount &&
      note(
        `This page lists ${grouped(entrants.length)} of the ${grouped(entrantCount)} entrants. ` +
          'For all of them, run the config again with `--resume --format csv`.',
      ),
  );
}

/** @param {Run} run */
function moveTimesSection(run) {
  const { entrants } = run;
  const timed = entrants.filter(({ times }) => times);
  if (timed.length === 0) return null;
  /** @type {(heading: string, field: 'calls' | 'mean' | 'slowest', format: (value: number) => string, kind?: string) => Column} */
  const column = (heading, field, format, kind) => ({
    heading,
    kind,
    key: ({ times }) => times?.[field],
    cell: ({ times }) => times && format(times[field]),
  });
  /** @type {Column} */
  const againstLimit = {
    heading: 'Slowest, of the limit',
    kind: 'chart minor',
    key: ({ times }) => times?.slowest,
    cell: ({ times }) =>
      times &&
      element(
        'div',
        {},
        track(mark('bar', 0, Math.min(1, times.slowest / times.limit))),
        element(
          'small',
          {},
          times.slowest < times.limit / 1000 ? '< 0.1%' : `${grouped((100 * times.slowest) / times.limit)}%`,
        ),
      ),
  };
  const columns = [
    column('Calls', 'calls', grouped, 'minor'),
    column('Mean', 'mean', duration),
    column('Slowest', 'slowest', duration),
  ];
  return section(
    'times',
    'Move times',
    entrantTable(timed, [rankColumn(run), nameColumn(run), ...columns, againstLimit], 10),
    note(`The clock allows ${run.clock}.`),
  );
}
