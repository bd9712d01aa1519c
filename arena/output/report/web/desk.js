/** @param {number | null} points */
function pointsText(points) {
  return points === null ? '–' : String(points);
}

/** @param {Student} student */
function studentLink({ id, name }) {
  return element('a', { href: `#student=${encodeURIComponent(id)}`, class: 'name' }, element('bdi', {}, name));
}

/** @type {Record<string, string | undefined>} */
const statusCauses = {
  arena_error: 'The arena failed',
  build_error: 'Did not build',
  graded: 'Did not load',
  missing: 'No submission',
};

const brokenBotAdvice = 'They get no points for the tests. If the slip is small, mend it, or give a `score` with its reason.';
/** The other causes come with their own. @type {Record<string, string | undefined>} */
const adviceByCause = {
  'The arena failed': 'Mend the cause, and run `arena grade` again.',
  'Did not build': brokenBotAdvice,
  'Did not load': brokenBotAdvice,
  'No submission': 'They have no mark. Give a `score`, or write `withdrawn: true`.',
};

/** @param {Student} student */
function mattersOf({ attention, causes, status, reason, adjustments }) {
  const asked = attention.map((words, place) => ({ cause: causes[place] ?? 'To look at', words }));
  const isTold = status === 'needs_review' ? asked.length > 0 : adjustments.some(({ kind }) => kind === 'score');
  return reason && !isTold ? [{ cause: statusCauses[status] ?? 'To look at', words: reason }, ...asked] : asked;
}

/** The rare causes come first, so that one which the whole class has hides none. @param {Student[]} students */
function attentionSection(students) {
  const all = students.flatMap((student) => mattersOf(student).map((matter) => ({ student, ...matter })));
  if (all.length === 0) return section('attention', 'Needs attention', note('Nobody does.'));
  const groups = [...new Set(all.map(({ cause }) => cause))]
    .map((cause) => all.filter((matter) => matter.cause === cause))
    .sort((a, b) => a.length - b.length);
  const lists = groups.map((matters) => {
    const { cause } = matters[0];
    const advice = adviceByCause[cause];
    const rows = matters.map(({ student, words }) =>
      tableRow(
        element('td', { class: 'words' }, studentLink(student), element('small', {}, student.id)),
        element('td', { class: 'words' }, words.split('\n').slice(0, 6).join('\n')),
      ),
    );
    return element(
      'details',
      { open: matters.length <= 10 ? '' : undefined },
      element('summary', {}, element('b', {}, cause), `: ${counted(new Set(matters.map(({ student }) => student)).size, 'student')}`),
      advice && note(advice),
      element('div', { class: 'matters', tabindex: 0 }, element('table', { class: 'desk' }, element('tbody', {}, rows))),
    );
  });
  return section(
    'attention',
    'Needs attention',
    lists,
    note('Write your decisions in the adjustments file, and run `arena grade` again.'),
  );
}

/** @type {(students: Student[], maxScore: number) => HTMLElement} */
function studentsSection(students, maxScore) {
  /** @type {TableColumn<Student>[]} */
  const columns = [
    {
      heading: 'Name',
      kind: 'words',
      rising: true,
      key: ({ name }) => name,
      cell: (student) => [studentLink(student), student.group && element('small', {}, student.group)],
    },
    { heading: 'Id', kind: 'words minor', rising: true, key: ({ id }) => id, cell: ({ id }) => id },
    {
      heading: 'Status',
      kind: 'words',
      rising: true,
      key: ({ status, late }) => `${status} ${late}`,
      cell: ({ status, late, adjustments }) => [
        status.replaceAll('_', ' '),
        late && element('span', { class: 'tag' }, 'late'),
        adjustments.length > 0 && element('span', { class: 'tag' }, 'adjusted'),
      ],
    },
    {
      heading: 'Earned',
      kind: 'minor',
      key: ({ earned }) => earned ?? undefined,
      cell: ({ earned }) => pointsText(earned),
    },
    {
      heading: `Score of ${maxScore}`,
      key: ({ score }) => score ?? undefined,
      cell: ({ score }) => element('b', {}, pointsText(score)),
    },
  ];
  const table = sortableTable(students, columns, 500, {
    label: 'Search by name, id, group or status',
    text: ({ name, id, group, status }) => [name, name.split(', ').reverse().join(' '), id, group, status.replaceAll('_', ' ')].join('\n'),
  });
  return section('students', 'Students', table);
}

/** @type {(similarity: Similarity, work: string) => string} */
function workName({ works }, work) {
  const { id, name } = works[work];
  return name && name !== id ? `${name} (${id})` : id;
}

/** @type {(similarity: Similarity, places: number[]) => HTMLElement} */
function pairTable(similarity, places) {
  const rows = places.map((place) => {
    const { sides, shared, similarity: share } = similarity.pairs[place];
    return tableRow(
      sides.map(({ work }) => element('td', { class: 'words' }, element('bdi', {}, workName(similarity, work)))),
      element('td', {}, element('b', {}, `${percent(share)}%`)),
      element('td', { class: 'minor' }, counted(shared, 'fingerprint')),
      element('td', {}, element('a', { href: `#pair=${place + 1}` }, 'Compare')),
    );
  });
  return element(
    'div',
    { class: 'matters', tabindex: 0 },
    element('table', { class: 'desk' }, element('tbody', {}, rows)),
  );
}

/** @param {Similarity} similarity */
function similaritySection(similarity) {
  const { pairs, count } = similarity;
  return section(
    'similar',
    'Similar pairs',
    pairs.length === 0 ? note('No two are alike.') : pairTable(similarity, [...pairs.keys()]),
    note('Right answers to small games look alike, so these are only hints. They change no mark.'),
    count > pairs.length && note(`These are the first ${pairs.length} of the ${grouped(count)} in \`similarity.csv\`.`),
  );
}

/** @type {(desk: Desk, maxScore: number) => HTMLElement[]} */
function deskSections({ students, similarity }, maxScore) {
  return [
    attentionSection(students),
    studentsSection(students, maxScore),
    ...(similarity ? [similaritySection(similarity)] : []),
  ];
}
