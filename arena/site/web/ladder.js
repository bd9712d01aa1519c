/**
 * The standings, best first. A student's also have a button for games against each of the others.
 * @param {((name: string) => void) | undefined} challenge
 */
function ladderBox(challenge) {
  /** @typedef {LadderRow & {place: number, isOwn: boolean}} Row */
  const figure = (/** @type {Row} */ { points, rating }) => points ?? rating ?? undefined;
  /** @type {TableColumn<Row>[]} */
  const columns = [
    { heading: 'Rank', rising: true, key: ({ place }) => place, cell: ({ rank }) => (rank === null ? '–' : grouped(rank)) },
    {
      heading: 'Bot',
      kind: 'words',
      rising: true,
      key: ({ name }) => name,
      cell: ({ name, rank, isOwn }) => [
        element('bdi', { class: 'name' }, name),
        rank === null && element('span', { class: 'tag landmark' }, 'benchmark'),
        isOwn && element('span', { class: 'tag own' }, 'you'),
      ],
    },
    { heading: 'Strength', key: figure, cell: ({ points, rating }) => pointsOf(points ?? (typeof rating === 'number' ? Math.round(rating) : undefined)) },
    { heading: 'Won-lost-tied', kind: 'minor', key: shareOf, cell: recordOf },
  ];
  if (challenge) {
    columns.push({
      heading: 'Practise',
      key: () => undefined,
      cell: ({ name, isOwn }) => !isOwn && button('Play', () => challenge(name), { 'aria-label': `Play against ${name}` }),
    });
  }
  const table = liveTable(columns, { label: 'Search the ladder', text: ({ name }) => name });
  const holder = element('div', {}, table.parts);
  const heading = liveBox((/** @type {Ladder} */ { standings, you, is_playing: isPlaying }) => {
    const own = standings.find(({ name }) => name === you);
    const ranked = standings.filter(({ rank }) => rank !== null).length;
    return [
      own &&
        element(
          'p',
          {},
          'You are ',
          element('bdi', { class: 'name' }, own.name),
          `, number ${own.rank} of ${ranked}. `,
          element('a', { href: 'ladder/games' }, 'Watch your games'),
        ),
      standings.length === 0 && note('The ladder begins when enough bots work.'),
      standings.length > 0 &&
        note(`Strength is ${standings[0].points === undefined ? 'a rating in Elo, fitted to all the games' : 'the mean score of a game'}.`),
      isPlaying && note('New games are being played…'),
    ];
  });
  /** @type {Ladder | undefined} */
  let known;
  /** Gives whether games are being played. */
  async function refresh() {
    // The server leaves out standings that the page has.
    /** @type {Ladder} */
    const ladder = (known = { ...known, ...(await ask(`ladder?known=${known?.edition ?? ''}`)) });
    heading.show(ladder);
    holder.hidden = ladder.standings.length === 0;
    table.show(ladder.standings.map((row, place) => ({ ...row, place, isOwn: row.name === ladder.you })));
    return ladder.is_playing;
  }
  return { heading: heading.box, table: holder, refresh };
}

/** @param {Person['challenges']} challenges */
function challengesTable(challenges) {
  const rows = challenges.map(({ id, against, outcome, has_page: hasPage }) => [
    element('bdi', { class: 'name' }, against),
    outcome || 'Waiting for the games…',
    outcome && hasPage && element('a', { href: `challenges/${id}#bot=Your+bot` }, 'Watch'),
  ]);
  return rows.length > 0 ? [element('h3', {}, 'Your unranked games'), plainTable(rows.reverse())] : [];
}
