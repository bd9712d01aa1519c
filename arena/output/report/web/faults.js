/** @type {(run: Run, fault: Fault, isOpen: boolean) => HTMLElement} */
function faultAccount(run, { row, kind, games, cause, call, output, gameId, command, example }, isOpen) {
  const { name } = run.entrants[row];
  const watch = () => {
    if (!example || !run.book) return;
    const step = 1 + storyAt(run.book, example.story).steps.findIndex(({ fault, side }) => fault && example.rows[side ?? 0] === row);
    goTo(addressOf(run, { ...example, bot: row, against: companionOf(example.rows, row), step }));
  };
  return element(
    'details',
    { open: isOpen ? '' : undefined },
    element(
      'summary',
      {},
      element('bdi', { class: 'name' }, name),
      element('span', { class: 'tag bad' }, kind),
      ` in ${counted(games, 'game')}`,
    ),
    element('p', {}, element('bdi', {}, name), ` ${cause}`),
    call && element('p', {}, 'In: ', element('code', {}, call)),
    output &&
      element('p', {}, kind === 'build_error' ? 'The compiler said:' : 'Its last output:', element('samp', {}, output)),
    command && commandLine(`${whereCommandsWork(run)}, this reproduces it:`, command),
    gameId &&
      commandLine(
        `Where the run is stored, this shows the game${command ? '' : ', and the command that reproduces it'}:`,
        `arena replay ${run.folder} ${gameId}`,
      ),
    example && element('p', {}, button('Watch the game', watch)),
  );
}

/** @param {Run} run */
function faultsSection(run) {
  if (run.entrants.every(({ plan }) => plan) || run.edition) return null;
  return section(
    'faults',
    'Faults',
    run.faults.length + run.faultsLeftOut === 0 && note('No bot faulted.'),
    run.faults.map((fault) => faultAccount(run, fault, run.faults.length <= 4)),
    run.faultsLeftOut > 0 &&
      note(
        `${grouped(run.faultsLeftOut)} more are left out. For all of them, run the config again with \`--resume --format json\`.`,
      ),
  );
}
