/** @type {(data: PageData) => string[][]} */
function headlineFigures({ run, grades }) {
  const figures = grades ? [[grouped(studentCount(grades)), studentCount(grades) === 1 ? 'student' : 'students']] : [];
  if (!run) return figures;
  figures.push([grouped(run.entrantCount), run.entrantCount === 1 ? 'entrant' : 'entrants']);
  figures.push([grouped(BigInt(run.gameCount)), run.gameCount === '1' ? 'game' : 'games']);
  if (run.edition) figures.unshift([`Edition ${run.edition.number}`, `of ${run.edition.time.slice(0, 16)} UTC`]);
  if (run.seed) figures.push([run.seed, 'seed']);
  return figures;
}

/** @type {(run: Run, meetings: Meetings) => (HTMLElement | null)[]} */
function runSections(run, meetings) {
  if (run.versions) return ownSections(run, meetings);
  const makers = [bracketSection, standingsSection, roundsSection, headToHeadSection, spreadSection, faultsSection, moveTimesSection];
  return makers.map((make) => make(run, meetings));
}

/** @param {PageData} data @returns {void} */
function showPage(data) {
  const { run, grades, loneGame } = data;
  if (loneGame) return showLoneGame(loneGame);
  const subject = `${(run ?? grades)?.game} ${run?.edition ? 'league' : run ? 'tournament' : 'grades'}`;
  document.title = (run ?? grades)?.title || subject[0].toUpperCase() + subject.slice(1);
  const meetings = run && new Meetings(run);
  const sections = [
    ...(run && meetings ? runSections(run, meetings) : []),
    ...(grades ? gradeSections(grades) : []),
  ].filter((made) => made !== null);
  document.body.append(
    element(
      'header',
      {},
      element(
        'div',
        {},
        element('p', { class: 'kicker' }, `arena · ${subject}`, data.anonymous && !run?.edition && ' · anonymous'),
        element('h1', {}, document.title),
      ),
      figureList(headlineFigures(data)),
    ),
    element(
      'nav',
      {},
      sections.map((made) => element('a', { href: `#${made.id}` }, made.firstChild?.textContent)),
      themeButton(),
    ),
    element(
      'main',
      {},
      run?.caveats.map((caveat) => element('aside', {}, note(caveat))),
      sections,
    ),
  );
  if (run && meetings) followRunAddress(run, meetings);
  if (grades?.desk) followDeskAddress(grades.desk, grades.maxScore);
}

// By then every script of the page has run, the pictures too.
addEventListener('DOMContentLoaded', () => showPage(JSON.parse(document.getElementById('data')?.textContent ?? '')));
