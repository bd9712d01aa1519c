// The rounds of a Swiss, and a knockout's bracket. At the address #reveal=N the bracket stands alone, with only the
// results of its first N rounds. That is also how a knockout's page opens.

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
  const isLevel = winner !== undefined && halfPoints && halfPoints[0] === halfPoints[1];
  const games = run.grid && linkTo(run, { bot: rows[0], against: rows[1], round, reveal: shows.reveal }, 'Games');
  const remarks = [
    playOffs !== undefined && `After ${counted(playOffs, 'play-off')}. `,
    isLevel && 'Level: the better seed goes on. ',
  ];
  const footnote = rows.length === 1 ? 'A bye' : shows.result && halfPoints && [...remarks, games];
  return element('li', { class: 'bout' }, lines, footnote && element('small', {}, footnote));
}

/** @param {Run} run */
function roundsSection(run) {
  if (run.format !== 'swiss') return null;
  const rounds = (run.bracket ?? []).map(({ number, bouts }) =>
    element(
      'details',
      { class: 'round', open: bouts.length <= 8 ? '' : undefined },
      element('summary', {}, `Round ${number + 1}`),
      element('ol', {}, bouts.map((bout) => boutCard(run, bout, number, { result: true }))),
    ),
  );
  return section('rounds', 'Rounds', rounds.length > 0 ? rounds : note("They are too large to draw. Each entrant's sheet has its own."));
}

/** Shrinks the part until the page needs no scrolling, if it can then still be read. @param {HTMLElement} part */
function fitScreen(part) {
  const page = document.documentElement;
  for (let zoom = 1.6; zoom > 0.4; zoom *= 0.93) {
    part.style.setProperty('zoom', String(zoom));
    if (page.scrollHeight <= innerHeight && part.scrollWidth <= part.clientWidth) return;
  }
  part.style.removeProperty('zoom');
}

/** @param {Run} run */
function bracketSection(run) {
  const { bracket } = run;
  if (run.format !== 'knockout' || !bracket?.length) return null;
  if (location.hash === '') correctAddress('#reveal=0');
  /** The second click of a double one is no wish to see a further round. @param {number} rounds */
  const revealButton = (rounds) => {
    const made = element('button', { type: 'button' }, `Reveal: ${roundName(run, bracket[rounds - 1].number)}`);
    made.addEventListener('click', ({ detail }) => detail > 1 || goTo(`#reveal=${rounds}`));
    return made;
  };
  // A presenter's clicker sends these keys.
  addEventListener('keydown', (event) => {
    const step = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const reveal = addressedCount('reveal', 0);
    if (reveal === undefined || event.altKey || document.querySelector('dialog')) return;
    if (step || (event.repeat && event.key === 'Enter')) event.preventDefault();
    if (step && !event.repeat) goTo(`#reveal=${clamp(reveal + step, 0, bracket.length)}`);
  });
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
      isAlone && revealed < bracket.length && revealButton(revealed + 1),
      isAlone &&
        champion !== undefined &&
        element('b', { class: 'champion' }, element('bdi', {}, run.entrants[champion].name), ' wins.'),
      isAlone && button('Show everything', () => goTo('#bracket'), { class: 'aside' }),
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
    setTimeout(() => {
      columns.style.removeProperty('zoom');
      if (drawn === undefined || document.querySelector('dialog')) return;
      if (innerWidth > 700) fitScreen(columns);
      const next = controls.querySelector('button');
      if (!next?.matches('.aside')) next?.focus({ preventScroll: true });
    });
  };
  for (const event of ['hashchange', 'resize']) addEventListener(event, follow);
  follow();
  return section(
    'bracket',
    'Bracket',
    controls,
    columns,
    bracket[0].number > 0 && note('The earlier rounds are too large to draw.'),
  );
}
