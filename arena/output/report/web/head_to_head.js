/** @type {(run: Run, grid: Grid) => HTMLElement[]} */
function omissionNotes(run, grid) {
  const stored = grid.pairings.length * run.gamesPerPairing;
  const held = grid.pairings.reduce((sum, pairing) => sum + pairing[6].length / 2, 0);
  const omissions = [];
  if (grid.members.length < run.entrantCount) {
    omissions.push(`The map covers ${grouped(grid.members.length)} of the ${grouped(run.entrantCount)} entrants.`);
  }
  if (held < stored) {
    omissions.push(
      `To stay small, this page holds the moves of ${grouped(held)} of the ${grouped(stored)} games that bots played in the map.`,
    );
  }
  if (omissions.length === 0) return [];
  return [
    note(omissions.join(' ')),
    commandLine('Any game that is left out:', `arena replay ${run.folder ?? 'DIR'} GAME_ID`),
  ];
}

/** @type {(run: Run, meetings: Meetings) => HTMLElement | null} */
function headToHeadSection(run, meetings) {
  const { grid } = run;
  if (run.edition || run.players === 1 || (grid && run.format === 'knockout')) return null;
  if (!grid) {
    return section(
      'head-to-head',
      'Head to head',
      note(
        `This anonymous page leaves the games out. ${run.whyNoGames} \`arena replay DIR GAME_ID\` shows any of them.`,
      ),
    );
  }
  const axes = [true, false].map((wanted) =>
    grid.members.filter((row) => run.format !== 'gauntlet' || Boolean(run.entrants[row].challenger) === wanted),
  );
  if (axes.some(({ length }) => length === 0)) return null;
  const map = new HeatMap(meetings, axes);
  const legend = [0, 0.25, 0.5, 0.75, 1].map((share) => heated(element('span', {}, String(percent(share))), share));
  return section(
    'head-to-head',
    'Head to head',
    element(
      'p',
      { class: 'note' },
      element('span', { class: 'legend', 'aria-hidden': 'true' }, legend),
      `The percentage of their games ${run.format === 'tables' || run.rankBy === 'points' ? 'in which the row scored more than' : 'that the row won against'} the column; a tie counts half. Choose a cell to see its games.`,
    ),
    map.extent,
    element('div', { class: 'heat-layout' }, element('div', { class: 'scroller' }, map.table), map.navigator),
    omissionNotes(run, grid),
  );
}
