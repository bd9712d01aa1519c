// All that the page holds of one entrant, told from its side.

/** @typedef {{meeting: Meeting, opponent: number, tally: Meeting['tallies'][0], held: number, slips: Slip[], losses: Place[]}} Encounters */
/** @typedef {{place: Place, step: Step, length: number, isLost: boolean}} Slip */

/** @type {(meeting: Meeting, bot: number) => Encounters} */
function encountersIn(meeting, bot) {
  const side = meeting.rows.indexOf(bot);
  const opponent = companionOf(meeting.rows, bot);
  const held = meeting.games().filter(({ story }) => story);
  const placeOf = (/** @type {ListedGame} */ { index }) => ({ bot, against: opponent, round: meeting.round, index });
  const slips = held.flatMap((game) => {
    const step = firstSlip(game, side);
    const steps = game.story?.steps ?? [];
    const isLost = outcomeFor(game, side) === 'lost';
    return step > 0 ? [{ place: { ...placeOf(game), step }, step: steps[step - 1], length: steps.length, isLost }] : [];
  });
  const losses = held.filter((game) => outcomeFor(game, side) === 'lost').map(placeOf);
  return { meeting, opponent, tally: meeting.tallies[side], held: held.length, slips, losses };
}

/** The shortest lost game is the easiest to learn from. @type {(run: Run, all: Encounters[], lost: number) => Child[]} */
function firstMistake(run, all, lost) {
  const slips = all
    .flatMap((one) => one.slips)
    .sort((a, b) => Number(b.isLost) - Number(a.isLost) || a.length - b.length);
  const losses = run.rankBy === 'points' ? [] : all.flatMap((one) => one.losses);
  const held =
    losses.length < lost
      ? `the ${grouped(losses.length)} lost games whose moves this page holds`
      : counted(lost, 'lost game');
  if (slips.length === 0) {
    return [
      losses.length > 0 &&
        element('p', {}, linkTo(run, losses[0], 'Watch a lost game'), `. No mistake was found in ${held}. `, run.book?.sight),
    ];
  }
  const { place, step } = slips[0];
  const withSlip = slips.filter(({ isLost }) => isLost).length;
  return [
    element(
      'p',
      { class: 'caption' },
      element(
        'b',
        { class: 'first-mistake' },
        linkTo(run, place, `See the first ${step.fault ? 'fault' : 'mistake'} →`),
      ),
      element('span', { class: 'mistake' }, `It ${step.text} ${step.mistake ?? ''}`),
    ),
    losses.length > 0 &&
      element('p', { class: 'note' }, `Of ${held}, ${grouped(withSlip)} had a mistake or fault of its own. `, run.book?.sight),
  ];
}

/** @type {(run: Run, bot: number, all: Encounters[]) => HTMLElement[]} */
function opponentTable(run, bot, all) {
  /** @type {TableColumn<Encounters>[]} */
  const columns = [
    run.rounds > 1 || run.format === 'tables'
      ? {
          heading: run.rounds > 1 ? 'Round' : 'Table',
          key: ({ meeting }) => meeting.round - (meeting.playOff ?? 0),
          cell: ({ meeting }) => roundOf(meeting),
          rising: true,
        }
      : {
          heading: 'Rank',
          key: ({ opponent }) => opponent,
          cell: ({ opponent }) => rankOf(run.entrants[opponent]),
          rising: true,
        },
    {
      heading: 'Against',
      kind: 'words',
      rising: true,
      key: ({ opponent }) => run.entrants[opponent].name,
      cell({ opponent, meeting }) {
        const rivals = sidesFrom(meeting, meeting.rows.indexOf(bot)).slice(1);
        const names = rivals.map((side) => run.entrants[meeting.rows[side]].name).join(', ');
        return linkTo(run, { bot, against: opponent, round: meeting.round }, element('bdi', {}, names));
      },
    },
    run.rankBy === 'points'
      ? { heading: 'Points a game', key: ({ tally }) => tally.points, cell: ({ tally }) => pointsOf(tally.points) }
      : { heading: 'Won-lost-tied', key: ({ tally }) => shareOf(tally), cell: ({ tally }) => recordOf(tally) },
  ];
  if (run.format === 'swiss') {
    const theirs = (/** @type {Encounters} */ { opponent }) => scoreOf(run.entrants[opponent]);
    columns.push({ heading: 'Their score', key: theirs, cell: (one) => grouped(theirs(one)) });
  }
  if (all.some(({ slips }) => slips.length > 0)) {
    columns.push({
      heading: 'Went wrong in',
      key: ({ slips }) => slips.length,
      cell({ slips, held }) {
        const words =
          held < run.gamesPerPairing ? `${slips.length} of the ${held} shown` : counted(slips.length, 'game');
        return slips.length > 0 ? linkTo(run, (slips.find(({ isLost }) => isLost) ?? slips[0]).place, words) : words;
      },
    });
  }
  return sortableTable(all, columns, 50, {
    label: 'Search the opponents',
    text: ({ opponent }) => searchText(run.entrants[opponent]),
  });
}

/** What it is ranked by, as a figure and its label. @type {(run: Run, entrant: Entrant) => string[]} */
function merit(run, entrant) {
  const { rating, byePoints, points } = entrant;
  const [mean, low, high] = (points ?? []).map(pointsOf);
  if (mean) return [mean, `points a game${low ? `, likely ${low} to ${high}` : ''}`];
  if (run.format === 'ladder' && rating) return [String(rating[0]), `rating, likely ${rating[1]} to ${rating[2]}`];
  const byes = byePoints ? `, with ${grouped(byePoints)} for byes` : '';
  return [grouped(scoreOf(entrant)), `point${scoreOf(entrant) === 1 ? '' : 's'}${byes}`];
}

/** @type {(run: Run, meetings: Meetings, bot: number) => Child[]} */
function botSheet(run, meetings, bot) {
  const entrant = run.entrants[bot];
  // A student's page has said why, if no version of theirs plays.
  const forfeitsAll = Boolean(run.versions?.[(entrant.history?.at(-1)?.[2] ?? 0) - 1]?.problem);
  const all = (forfeitsAll ? [] : meetings.allOf(bot)).map((meeting) => encountersIn(meeting, bot));
  const listed = all.filter(({ tally }) => tally);
  const faults = run.faults.filter(({ row }) => row === bot && !forfeitsAll);
  const seats = listed.flatMap(({ meeting }) => meeting.rows.filter((row) => row === bot)).length;
  const isWhole = forfeitsAll || seats * run.gamesPerPairing === gamesOf(entrant);
  const pairings =
    run.players === 1
      ? [element('p', {}, linkTo(run, { bot, against: bot }, 'Watch its games'))]
      : [element('h3', {}, 'Opponents'), ...opponentTable(run, bot, listed)];
  return [
    entrant.author && element('p', { class: 'note' }, entrant.author),
    figureList([
      [rankOf(entrant), entrant.rank === null ? 'a benchmark has no rank' : `of ${grouped(run.rankedCount)} by rank`],
      merit(run, entrant),
      entrant.points ? [grouped(gamesOf(entrant)), 'games'] : [recordOf(entrant), 'won-lost-tied'],
    ]),
    entrant.plan && element('p', {}, 'Its plan: ', element('b', {}, entrant.plan.join(' '))),
    entrant.tieBreak !== undefined &&
      element(
        'p',
        {},
        `Its tie-break, ${grouped(entrant.tieBreak)}, is the sum of its opponents' scores`,
        entrant.byes ? `, and of its own for each of ${counted(entrant.byes, 'bye')}.` : '.',
      ),
    ...firstMistake(run, all, entrant.losses),
    ...(faults.length > 0
      ? [element('h3', {}, 'Faults'), ...faults.map((fault) => faultAccount(run, fault, true))]
      : []),
    ...(listed.length > 0 ? pairings : []),
    run.grid &&
      !isWhole &&
      note(
        run.edition
          ? 'Games between two fixed plans are not shown.'
          : 'Not all its pairings are on this page. `arena games DIR --bot NAME` lists them.',
      ),
    ...(entrant.history?.length ? [element('h3', {}, 'Editions'), historyTable(entrant.history)] : []),
  ];
}
