/** @type {(run: Run, fault: Fault) => HTMLElement} */
function faultAccount(run, { row, kind, games, cause, call, output, gameId, command, example }) {
  const { name } = run.entrants[row];
  const watch = () => {
    if (!example || !run.book) return;
    const story = storyAt(run.book, example.story);
    openViewer(
      run,
      example.rows,
      [{ index: example.index, story, setup: '', result: story.result, faulted: true }],
      [],
    );
  };
  return element(
    'details',
    { open: run.faults.length <= 4 ? '' : undefined },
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
    command && commandLine('To reproduce it:', command),
    gameId &&
      commandLine(
        command ? 'To see the game:' : 'To see the game, and the command that reproduces it:',
        `arena replay ${run.folder} ${gameId}`,
      ),
    example && element('p', {}, button('Watch the game', watch)),
  );
}

/** @param {Run} run */
function faultsSection(run) {
  if (run.entrants.every(({ plan }) => plan)) return null;
  return section(
    'faults',
    'Faults',
    run.faults.length + run.faultsLeftOut === 0 && note('No bot faulted.'),
    run.faults.map((fault) => faultAccount(run, fault)),
    run.faultsLeftOut > 0 &&
      note(
        `${grouped(run.faultsLeftOut)} more are left out. For all of them, run the config again with \`--resume --format json\`.`,
      ),
  );
}
