/** Ten bands of the maximum, and one more for full marks. @param {Grades} grades */
function distributionSection({ scores, maxScore }) {
  if (scores.length === 0) return section('scores', 'Scores', note('Nobody has a score.'));
  const counts = Array.from({ length: 11 }, () => 0);
  // The small addition keeps 0.3 of 3 in the band that begins at a tenth.
  for (const score of scores) counts[clamp(Math.floor((10 * score) / (maxScore || 1) + 1e-9), 0, 10)] += 1;
  const bands = counts.map((count, band) => {
    const bar = element('span', { class: 'column' });
    bar.style.height = `${(12 * count) / Math.max(...counts)}rem`;
    const range = band === 10 ? 'Full marks' : `From ${10 * band}% to under ${10 * band + 10}%`;
    return element(
      'li',
      { 'aria-label': `${range}: ${counted(count, 'student')}` },
      element('b', {}, grouped(count)),
      bar,
      element('small', {}, band === 10 ? '100' : `${10 * band}+`),
    );
  });
  const median = (scores[Math.floor((scores.length - 1) / 2)] + scores[Math.floor(scores.length / 2)]) / 2;
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return section(
    'scores',
    'Scores',
    figureList([
      [grouped(median), 'median'],
      [grouped(mean), 'mean'],
      [grouped(maxScore), 'possible'],
    ]),
    element('ol', { class: 'histogram' }, bands),
    note(`Students by their percentage of the possible points, for the ${grouped(scores.length)} with a score.`),
  );
}

/** @type {(rows: {label: Child[], count: number, total: number}[]) => HTMLElement} */
function shareTable(rows) {
  const body = rows.map(({ label, count, total }) =>
    tableRow(
      element('th', { scope: 'row', class: 'words' }, label),
      element('td', { class: 'plot' }, track(mark('bar', 0, count / total))),
      element('td', {}, element('b', {}, `${percent(count / total)}%`)),
      element('td', {}, `${grouped(count)} of ${grouped(total)}`),
    ),
  );
  return element('table', { class: 'shares' }, element('tbody', {}, body));
}

/** @param {Grades} grades */
function studentCount({ statuses }) {
  return Object.values(statuses).reduce((sum, count) => sum + count, 0);
}

/** @param {Grades} grades */
function gradeSections(grades) {
  const total = studentCount(grades);
  const statuses = Object.entries(grades.statuses).sort((a, b) => b[1] - a[1]);
  return [
    ...(grades.desk ? deskSections(grades.desk, grades.maxScore) : []),
    distributionSection(grades),
    section(
      'tests',
      'Pass rates',
      shareTable(
        grades.tests
          .filter(({ taken }) => taken > 0)
          .map(({ name, hidden, passed, taken }) => ({
            label: [name, hidden && element('span', { class: 'tag' }, 'hidden')],
            count: passed,
            total: taken,
          })),
      ),
      note(
        'Of the students who have a result for the test. Missing submissions and failures of the arena do not count.',
      ),
    ),
    section(
      'statuses',
      'Submissions',
      shareTable(statuses.map(([status, count]) => ({ label: [status.replaceAll('_', ' ')], count, total }))),
      grades.late > 0 && note(`${counted(grades.late, 'submission')} came late.`),
    ),
  ];
}
