/** @type {(open: (id: string) => void) => TableColumn<Classmate>[]} */
function classColumns(open) {
  return [
    {
      heading: 'Student',
      kind: 'words',
      rising: true,
      key: ({ name }) => name,
      cell: ({ id, name, group, is_adjusted: isAdjusted }) => [
        button(element('bdi', {}, name), () => open(id), { class: 'link' }),
        group && element('small', {}, element('bdi', {}, group)),
        isAdjusted && element('span', { class: 'tag' }, 'adjusted'),
      ],
    },
    { heading: 'On the ladder', kind: 'words minor', rising: true, key: (row) => row.public_name || undefined, cell: (row) => row.public_name },
    { heading: 'Uploads', kind: 'minor', rising: true, key: ({ last }) => last?.version ?? 0, cell: ({ last }) => String(last?.version ?? 0) },
    {
      heading: 'Last upload',
      kind: 'words',
      rising: true,
      key: ({ last }) => last?.time ?? 0,
      cell: ({ last }) => (last ? [timeWords(last.time), last.late && element('span', { class: 'tag bad' }, 'late')] : 'None'),
    },
    { heading: 'Visible tests', key: ({ last }) => last?.score ?? undefined, cell: ({ last }) => last && verdictOf(last) },
  ];
}

/** @param {WholeClass['queue']} queue */
function queueParts({ length, jobs }) {
  /** @type {Record<string, string | undefined>} */
  const kinds = { check: 'Tests', challenge: 'Unranked games', ladder: 'The ladder', desk: 'The desk' };
  const rows = jobs.map((job) => [
    kinds[job.kind],
    element('bdi', {}, job.for),
    job.problem ? [element('span', { class: 'bad' }, 'Failed, and will be tried again'), element('samp', {}, job.problem)] : job.is_running ? 'Running' : 'Waiting',
  ]);
  return [length === 0 && element('p', {}, 'Nothing is waiting.'), plainTable(rows), length > jobs.length && note(`And ${grouped(length - jobs.length)} more.`)];
}

/** @param {{time: number | null, problem: string, isGrading: boolean}} desk */
function deskParts({ time, problem, isGrading }) {
  return [
    isGrading && element('p', {}, 'The class is being graded…'),
    !isGrading && problem && element('samp', { class: 'bad' }, problem),
    time !== null &&
      element('p', {}, element('a', { href: 'desk' }, 'Open the desk'), ' or get ', element('a', { href: 'grades.csv' }, 'grades.csv'), `, as of ${timeWords(time)}.`),
  ];
}

/** @param {() => void} changed */
function rosterParts(changed) {
  const replacing = noticeLine();
  const input = element('input', { type: 'file' });
  input.addEventListener('change', () =>
    replacing.attempt(async () => {
      const { changes } = await ask('roster', 'PUT', input.files?.[0]).finally(() => (input.value = ''));
      changed();
      return ['The roster is replaced.', ...changes].join(' ');
    }),
  );
  return [
    element('p', {}, element('a', { href: 'links.csv' }, 'links.csv'), ' has everyone\'s link. Send each person only their own.'),
    element('p', {}, element('label', {}, 'Replace the roster: ', input)),
    note('Everyone keeps their link. Whoever is left out cannot come in and gets no mark, but their uploads are kept.'),
    replacing.line,
  ];
}

/** @type {(assignment: Assignment) => HTMLElement[]} */
function staffSections(assignment) {
  const opening = noticeLine();
  const grading = noticeLine();
  const open = (/** @type {string} */ id) => opening.attempt(() => openStudent(id, assignment, refresh).then(() => ''));
  const students = liveTable(classColumns(open), { label: 'Search the class', text: (row) => `${row.name} ${row.id} ${row.group} ${row.public_name}` });
  const figures = liveBox((/** @type {string[][]} */ all) => [figureList(all)]);
  const queue = liveBox(queueParts);
  const desk = liveBox(deskParts);
  const staff = liveBox((/** @type {WholeClass['staff']} */ all) => all.map(({ id, name }) => linkReplacer(id, `Replace the link of ${name}`)));
  const ladder = ladderBox(undefined);

  const refresh = keepFresh(async () => {
    /** @type {WholeClass} */
    const whole = await ask('class');
    const count = (/** @type {(last: Upload) => boolean} */ fits) => grouped(whole.students.filter(({ last }) => last && fits(last)).length);
    figures.show([
      [count(() => true), `of ${grouped(whole.students.length)} have handed in`],
      [count(({ late }) => late), 'late'],
      [count(({ works }) => works === false), 'with a last upload that does not work'],
    ]);
    students.show(whole.students);
    staff.show(whole.staff);
    queue.show(whole.queue);
    desk.show({ time: whole.desk_time, problem: whole.desk_problem, isGrading: whole.queue.jobs.some(({ kind }) => kind === 'desk') });
    if (assignment.has_ladder) await ladder.refresh();
    return whole.queue.length > 0 ? 2 : idleSeconds;
  });

  const grade = button('Grade the class now', () => grading.attempt(() => ask('desk', 'POST').then(refresh).then(() => '')));
  return [
    section('class', 'Class', figures.box, opening.line, students.parts),
    section('queue', 'Queue', queue.box),
    section(
      'desk',
      'Desk',
      note('The desk has everyone\'s mark as it would be now, with the hidden tests, and who needs your attention. Students see none of it.'),
      element('p', { class: 'controls' }, grade),
      grading.line,
      desk.box,
      note('To fill in the gradebook, run `arena grade RUBRIC DIR --gradebook FILE` on the site\'s folder.'),
    ),
    ...(assignment.has_ladder ? [section('ladder', 'Ladder', ladder.heading, ladder.table)] : []),
    section('roster', 'Roster', rosterParts(refresh), staff.box),
  ];
}
