// A knockout's bracket. At the address #reveal=N it stands alone, with only the results of its first N rounds.

/** @type {(run: Run, number: number) => string} */
function roundName(run, number) {
  return ['Final', 'Semi-finals', 'Quarter-finals'][run.rounds - 1 - number] ?? `Round ${number + 1}`;
}

/** @type {(run: Run, bout: Bout, round: number, shows: {result: boolean, reveal?: number}) => HTMLElement} */
function boutCard(run, { rows, halfPoints, playOffs, winner }, round, shows) {
  const lines = rows.map((row, place) => {
    const { name, seeding } = run.entrants[row];
    const hasWon = shows.result && row === winner && rows.length > 1;
    return element(
      'p',
      { class: hasWon ? 'winner' : undefined },
      seeding !== undefined && element('small', {}, String(seeding)),
      element('bdi', {}, name),
      shows.result && halfPoints && element('b', {}, hasWon && '✓ ', grouped(halfPoints[place] / 2)),
    );
  });
  const isLevel = halfPoints && halfPoints[0] === halfPoints[1];
  const games = run.grid && linkTo(run, { bot: rows[0], against: rows[1], round, reveal: shows.reveal }, 'Games');
  const remarks = [
    playOffs !== undefined && `After ${counted(playOffs, 'play-off')}. `,
    isLevel && 'Level: the better seed goes on. ',
  ];
  const footnote = rows.length === 1 ? 'A bye' : shows.result && halfPoints && [...remarks, games];
  return element('li', { class: 'bout' }, lines, footnote && element('small', {}, footnote));
}

/** @param {Run} run */
function bracketSection(run) {
  const { bracket } = run;
  if (!bracket?.length) return null;
  const controls = element('p', { class: 'controls' });
  const columns = element('div', { class: 'bracket scroller', tabindex: 0 });
  /** @type {number | undefined | null} */
  let drawn = null;
  const draw = () => {
    const reveal = addressedCount('reveal', 0);
    if (reveal === drawn) return;
    drawn = reveal;
    const isAlone = reveal !== undefined;
    const revealed = Math.min(reveal ?? Infinity, bracket.length);
    document.body.classList.toggle('revealing', isAlone);
    const final = bracket.at(-1);
    const champion =
      revealed === bracket.length && final?.number === run.rounds - 1 ? final.bouts[0].winner : undefined;
    fill(
      controls,
      !isAlone && button('Reveal round by round', () => goTo('#reveal=0')),
      isAlone &&
        revealed < bracket.length &&
        button(`Reveal: ${roundName(run, bracket[revealed].number)}`, () => goTo(`#reveal=${revealed + 1}`)),
      isAlone && button('Show everything', () => goTo('#bracket')),
      champion !== undefined &&
        element('b', { class: 'champion' }, element('bdi', {}, run.entrants[champion].name), ' wins.'),
    );
    const rounds = bracket.map(({ number, bouts }, place) =>
      element(
        'div',
        {},
        element('h3', {}, roundName(run, number)),
        element(
          'ol',
          {},
          bouts.map((bout) => boutCard(run, bout, number, { result: place < revealed, reveal })),
        ),
      ),
    );
    // The round that was just revealed and the next, which then fit a screen.
    fill(columns, isAlone ? rounds.slice(Math.max(0, revealed - 1), revealed + 1) : rounds);
  };
  const follow = () => {
    draw();
    // Once it is in the document, and any dialog has closed.
    setTimeout(
      () =>
        drawn !== undefined &&
        !document.querySelector('dialog') &&
        controls.querySelector('button')?.focus({ preventScroll: true }),
    );
  };
  addEventListener('hashchange', follow);
  follow();
  return section(
    'bracket',
    'Bracket',
    controls,
    columns,
    bracket[0].number > 0 && note('The earlier rounds are too large to draw.'),
  );
}
