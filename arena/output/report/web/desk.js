/** @param {number | null} points */
function pointsText(points) {
  return points === null ? '–' : String(points);
}

/** @param {Student} student */
function studentLink({ id, name }) {
  return element('a', { href: `#student=${encodeURIComponent(id)}`, class: 'name' }, element('bdi', {}, name));
}

/** @param {Student} student */
function mattersOf({ attention, status, reason }) {
  const isOpen = ['needs_review', 'missing', 'arena_error'].includes(status);
  return isOpen && (attention.length === 0 || status === 'arena_error') ? [reason, ...attention] : attention;
}

/** Those who only lack a submission come last. @param {Student[]} students */
function attentionSection(students) {
  const waiting = students
    .filter((student) => mattersOf(student).length > 0)
    .sort((a, b) => Number(a.status === 'missing') - Number(b.status === 'missing'));
  if (waiting.length === 0) return section('attention', 'Needs attention', note('Nobody does.'));
  const rows = waiting.map((student) =>
    tableRow(
      element('td', { class: 'words' }, studentLink(student), element('small', {}, student.id)),
      element(
        'td',
        { class: 'words' },
        mattersOf(student).map((matter) => element('p', {}, matter)),
      ),
    ),
  );
  return section(
    'attention',
    'Needs attention',
    element('div', { class: 'matters', tabindex: 0 }, element('table', { class: 'desk' }, element('tbody', {}, rows))),
    note(
      `${counted(waiting.length, 'student')}. Write your decisions in the adjustments file, and run \`arena grade\` again.`,
    ),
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
    text: ({ name, id, group, status }) => [name, id, group, status.replaceAll('_', ' ')].join('\n'),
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
