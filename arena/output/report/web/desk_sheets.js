// One student or one pair, in place of the rest of the page. Each has an address.

/** @type {(files: SourceFile[], marked?: number[][]) => HTMLElement[]} */
function listings(files, marked = []) {
  return files.flatMap(({ name, text, isCut }, file) => {
    const shared = new Set(marked[file]);
    const lines = text.replace(/\n$/, '').split('\n');
    const items = lines.map((line, index) =>
      (line !== '' || !isCut) && element('li', { value: index + 1 }, shared.has(index + 1) ? element('mark', {}, line) : line),
    );
    return [element('h4', {}, name, isCut && element('span', { class: 'tag' }, 'some lines are left out')), element('ol', { class: 'listing', tabindex: 0 }, items)];
  });
}

/** @type {(student: Student, maxScore: number) => HTMLElement} */
function sumTable({ tests, earned, adjustments, score }, maxScore) {
  /** @type {(label: Child | Child[], points: Child) => HTMLElement} */
  const line = (label, points) => tableRow(element('td', { class: 'words' }, label), element('td', {}, points));
  const testLines = tests.map(({ name, hidden, output, score: won, maxScore: most }) => {
    const label = [name, hidden && element('span', { class: 'tag' }, 'hidden')];
    return line(
      output ? element('details', {}, element('summary', {}, label), element('samp', {}, output)) : label,
      element('span', { class: won === most ? undefined : 'bad' }, `${pointsText(won)} of ${most}`),
    );
  });
  return element(
    'table',
    { class: 'desk sum' },
    element(
      'tbody',
      {},
      testLines,
      adjustments.length > 0 && earned !== null && line(element('b', {}, 'Earned'), pointsText(earned)),
      adjustments.map(({ points, reason }) =>
        line(reason, points !== 0 && `${points > 0 ? '+' : '−'}${Math.abs(points)}`),
      ),
      line(element('b', {}, 'Score'), element('b', {}, `${pointsText(score)} of ${maxScore}`)),
    ),
  );
}

/** @type {(student: Student, desk: Desk, maxScore: number) => Child[]} */
function studentSheet(student, { similarity }, maxScore) {
  const { id, name, group, status, late, notes, feedback, files } = student;
  /** @param {{work: string}} side */
  const isTheirs = ({ work }) =>
    similarity?.works[work].id === id ||
    similarity?.works[work].teammates?.includes(id) ||
    (group !== '' && similarity?.works[work].name === group);
  const places = similarity?.pairs.flatMap(({ sides }, place) => (sides.some(isTheirs) ? [place] : [])) ?? [];
  return [
    element('h2', {}, element('bdi', {}, name)),
    element(
      'p',
      { class: 'note' },
      [id, group, status.replaceAll('_', ' '), late && 'late'].filter(Boolean).join(' · '),
    ),
    ...mattersOf(student).map(({ words }) => element('p', { class: 'bad' }, words)),
    ...notes.map((words) => element('p', { class: 'note' }, words)),
    element('h3', {}, 'Tests and adjustments'),
    sumTable(student, maxScore),
    ...(similarity && places.length > 0 ? [element('h3', {}, 'Similar to'), pairTable(similarity, places)] : []),
    ...(feedback
      ? [element('h3', {}, 'Feedback, as the student gets it'), element('samp', { tabindex: 0 }, feedback)]
      : []),
    ...(files.length > 0 ? [element('h3', {}, 'Source'), ...listings(files)] : []),
    [feedback, ...files.map(({ text }) => text)].some((text) => text.endsWith('…')) &&
      note('A text that ends in … is cut short here. All of it is in `feedback/` or `sources/`.'),
  ];
}

/** @type {(similarity: Similarity, pair: Similarity['pairs'][number]) => Child[]} */
function pairSheet(similarity, { sides, similarity: share }) {
  const columns = sides.map(({ work, lines }) =>
    element('div', {}, element('h3', {}, workName(similarity, work)), listings(similarity.works[work].files, lines)),
  );
  return [
    element('h2', {}, `${percent(share)}% alike`),
    note('The marked lines are in both, whatever their names, perhaps with other lines between them. What the starter holds is not marked.'),
    element('div', { class: 'side-by-side' }, columns),
  ];
}

/** @type {(desk: Desk, maxScore: number) => void} */
function followDeskAddress(desk, maxScore) {
  const overview = [...document.querySelectorAll('main > *')];
  const sheet = element('section', { id: 'sheet', tabindex: -1, hidden: '' });
  document.querySelector('main')?.append(sheet);
  function show() {
    const address = new URLSearchParams(location.hash.slice(1));
    const student = desk.students.find(({ id }) => id === address.get('student'));
    const pair = desk.similarity?.pairs[Number(address.get('pair')) - 1];
    const wasOpen = !sheet.hidden;
    sheet.hidden = !student && !pair;
    for (const part of overview) part.toggleAttribute('hidden', !sheet.hidden);
    if (student)
      fill(sheet, element('a', { href: '#students' }, '← All students'), studentSheet(student, desk, maxScore));
    else if (pair && desk.similarity)
      fill(sheet, element('a', { href: '#similar' }, '← All pairs'), pairSheet(desk.similarity, pair));
    if (!sheet.hidden) {
      sheet.focus({ preventScroll: true });
      scrollTo(0, 0);
    } else if (wasOpen) {
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    }
  }
  addEventListener('hashchange', show);
  show();
}
