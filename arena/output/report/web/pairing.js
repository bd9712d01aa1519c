// The games of one pairing, told from the side of the bot that the address names.

/** The step of that side's first mistake or fault, or 0 if the page shows none. @type {(game: ListedGame, side: number) => number} */
function firstSlip({ story }, side) {
  return 1 + (story?.steps.findIndex((step) => step.side === side && (step.mistake || step.fault)) ?? -1);
}

/** @type {(game: ListedGame, side: number) => 'won' | 'lost' | 'tied'} */
function outcomeFor({ result }, side) {
  const leaders = leadersIn(result);
  return !leaders.includes(side) ? 'lost' : leaders.length > 1 ? 'tied' : 'won';
}

/** @type {(run: Run, game: ListedGame, names: string[], side: number, choose: () => void) => HTMLElement} */
function gameChip(run, game, names, side, choose) {
  const { index, story, setup, result, faulted } = game;
  const hasSlip = firstSlip(game, side) > 0;
  const label = [
    `Game ${index + 1}.`,
    setup,
    verdict(run, result, names),
    faulted && 'By a fault.',
    hasSlip && `${names[side]} went wrong.`,
    !story && 'Its moves are left out.',
  ]
    .filter(Boolean)
    .join(' ');
  const byPoints = run.rankBy === 'points' && typeof result !== 'number';
  const sign = byPoints ? pointsOf(result[side].score) : outcomeFor(game, side)[0].toUpperCase();
  return button([`${index + 1}${byPoints ? ':' : ''} `, element('b', {}, sign), hasSlip && ' !'], choose, {
    title: label,
    'aria-label': label,
    class: `${story ? 'held' : 'left-out'} ${outcomeFor(game, side)} ${hasSlip ? 'slipped' : ''}`,
    tabindex: -1,
  });
}

/** That side, and then the others. @type {(meeting: Meeting, side: number) => number[]} */
function sidesFrom({ rows }, side) {
  return [side, ...[...rows.keys()].filter((other) => other !== side)];
}

/** On a student's page, the version that played may not be their latest. @param {Run} run */
function whereCommandsWork({ versions, entrants }) {
  if (!versions) return 'On any computer, in the folder of its source';
  const playing = entrants[0].history?.at(-1)?.[2] ?? versions.length;
  return playing === versions.length ? 'In the folder of your bot' : `In a folder with version ${playing} of your bot, which played`;
}

/** @type {(run: Run, meeting: Meeting, game: ListedGame, side: number) => Child[]} */
function gameCommands(run, meeting, { index, story, tokens }, side) {
  const replay = replayCommand(run, meeting, index);
  const sides = sidesFrom(meeting, side);
  const entrants = meeting.rows.map((row) => run.entrants[row]);
  const again = sides.filter((one) => tokens?.[one] && entrants[one].bot);
  const cut = sides.filter((one) => (story?.cut ?? 0) & (1 << one)).map((one) => entrants[one].name);
  return [
    cut.length > 0 &&
      element(
        'p',
        { class: 'note bad' },
        `Not all that ${cut.join(' and ')} printed in this game was kept. Playing it again, by its token, shows the output.`,
      ),
    replay && commandLine('Where the run is stored, this shows the game. Add --bot BOT --move N to hand a move to a bot:', replay),
    ...again.map((one) =>
      commandLine(
        `${whereCommandsWork(run)}, this puts ${entrants[one].name} through it again:`,
        `arena replay --bot ${entrants[one].bot} --case ${tokens?.[one]}`,
      ),
    ),
    story && run.book?.sight && note(run.book.sight),
    !replay && !story && note('Whoever has the run can show it, with `arena games` and `arena replay`.'),
  ];
}

/** @type {(run: Run, meeting: Meeting, games: ListedGame[], side: number) => Child[]} */
function meetingSummary(run, meeting, games, side) {
  const tally = meeting.tallies[side];
  if (!tally) return [];
  const leftOut = games.filter((game) => !game.story).length;
  const listed = games.filter(({ index }, place) => index === place).length;
  const next = replayCommand(run, meeting, listed);
  const unlisted = `Only the first ${grouped(listed)} of ${grouped(run.gamesPerPairing)} games are listed.`;
  return [
    element(
      'p',
      { class: 'note' },
      (run.rounds > 1 || run.format === 'knockout') && `Round ${roundOf(meeting)}. `,
      run.entrants[meeting.rows[side]].name,
      run.rankBy === 'points'
        ? ` scored ${pointsOf(tally.points)} a game.`
        : ` won ${grouped(tally.wins)}, lost ${grouped(tally.losses)} and tied ${grouped(tally.ties)}.`,
      games.length > 1 &&
        games.some((game) => firstSlip(game, side)) &&
        ' A ! marks a game with a mistake or fault of its own.',
      leftOut > 0 && ` The moves of ${counted(leftOut, 'game')}, drawn dashed, are left out.`,
    ),
    listed < run.gamesPerPairing &&
      (next ? commandLine(`${unlisted} The ids of the rest count on from:`, next) : note(unlisted)),
  ];
}

/** @type {(run: Run, meeting: Meeting, allOfThePair: Meeting[], place: Place, fillDialog: DialogFiller) => void} */
function showMeeting(run, meeting, allOfThePair, place, fillDialog) {
  const names = meeting.rows.map((row) => run.entrants[row].name);
  const side = meeting.rows.indexOf(place.bot);
  const games = meeting.games();
  const chips = games.map((game, at) => gameChip(run, game, names, side, () => choose(at)));
  const body = element('div', {});
  /** @type {GameView | undefined} */
  let view;
  let chosen = 0;
  // Two plans have nothing to step through.
  const isDuel = meeting.rows.every((row) => run.entrants[row].plan);

  /** @param {number} at */
  function choose(at, step = isDuel ? Infinity : 0) {
    chosen = clamp(at, 0, games.length - 1);
    chips.forEach((chip, other) => chip.setAttribute('aria-pressed', String(other === chosen)));
    const game = games[chosen];
    const keepAddress = (/** @type {number} */ shown) =>
      correctAddress(addressOf(run, { ...place, round: meeting.round, index: game.index, step: shown }));
    view = game.story && new GameView(run, names, game.story, side, keepAddress);
    const apology = `${game.setup} ${verdict(run, game.result, names)} This page leaves the moves of this game out.`;
    fill(body, view?.root ?? element('p', { class: 'caption' }, apology), gameCommands(run, meeting, game, side));
    if (view) view.show(step);
    else keepAddress(0);
    chips[chosen].scrollIntoView({ block: 'nearest' });
    if (step > 0) view?.caption.scrollIntoView({ block: 'nearest' });
    dialog.focus({ preventScroll: true });
  }

  const addressed = games.findIndex(({ index }) => index === place.index);
  const rematches = allOfThePair
    .filter((other) => other !== meeting && run.format !== 'tables')
    .flatMap((other) => [
      ' ',
      linkTo(run, { bot: place.bot, against: place.against, round: other.round }, `Round ${roundOf(other)}`),
    ]);
  const dialog = fillDialog(
    sidesFrom(meeting, side).map((one, turn) =>
      element('span', {}, ['', ' against '][turn] ?? ', ', sideBadge(one), element('bdi', {}, names[one])),
    ),
    element('p', { class: 'note keys' }, '← → step · Home, End · P play · M next mistake · ↑ ↓ game · Esc close'),
    meetingSummary(run, meeting, games, side),
    rematches.length > 0 && element('p', { class: 'note' }, 'They also met in:', rematches),
    place.index !== undefined &&
      addressed < 0 &&
      element('p', { class: 'bad' }, `This page has no game ${place.index + 1} of theirs.`),
    games.length > 1 && element('div', { class: 'chips' }, chips),
    body,
  );
  onKeys(dialog, () => ({ ...view?.keys(), ArrowUp: () => choose(chosen - 1), ArrowDown: () => choose(chosen + 1) }));
  const held = games.filter(({ story }) => story);
  const first = (run.versions && held.find((game) => outcomeFor(game, side) === 'lost')) || held[0];
  choose(addressed >= 0 ? addressed : games.indexOf(first), addressed >= 0 ? place.step : undefined);
}
