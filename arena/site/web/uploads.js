/** @param {Upload} upload @returns {Child} */
function verdictOf({ status, score, max_score: most, works, replaced_by: replacedBy }) {
  if (status !== 'done') return status === 'running' ? 'Running' : 'Waiting';
  if (replacedBy !== undefined) return 'Replaced';
  if (!works) return element('span', { class: 'bad' }, 'Does not work');
  return score === null ? 'No score yet' : `${pointsOf(score)} of ${pointsOf(most ?? 0)}`;
}

/** @param {UploadResults} upload */
function progressWords({ status, ahead = 0, is_delayed: isDelayed, replaced_by: replacedBy }) {
  if (isDelayed) return 'It is handed in. The site could not check it, through no fault of yours, and will try again.';
  if (status === 'queued') return `It is handed in, and waits for its tests${ahead > 0 ? ` behind ${counted(ahead, 'other')}` : ''}.`;
  if (status === 'running') return 'It is handed in, and its tests are running…';
  return replacedBy !== undefined && 'A newer upload came before this one was checked.';
}

/** The results of one upload. The first failure is open, and what the reader opens or closes stays so. */
function resultsBox() {
  /** @type {Map<string, boolean>} */
  const opened = new Map();

  /** @type {(upload: UploadResults, place: number) => HTMLElement} */
  function testDetails({ id, tests, games }, place) {
    const { name, score, max_score: most, passed, output } = tests[place];
    const key = `${id} ${place}`;
    const isOpen = opened.get(key) ?? place === tests.findIndex((test) => !test.passed);
    const summary = element(
      'summary',
      {},
      element('span', { class: passed ? 'good' : 'bad' }, passed ? 'Pass' : 'Fail'),
      element('span', { class: 'name' }, name),
      element('span', {}, `${score === null ? '?' : pointsOf(score)} of ${pointsOf(most)}`),
    );
    summary.addEventListener('click', () => opened.set(key, !summary.closest('details')?.open));
    return element(
      'details',
      { class: 'test', open: isOpen ? '' : undefined },
      summary,
      games?.includes(place) && element('p', {}, element('a', { href: `uploads/${id}/games/${place}` }, 'Watch this game')),
      element('samp', { tabindex: 0 }, output.trim()),
    );
  }

  return liveBox((/** @type {UploadResults} */ upload) => [
    element('h3', {}, `Upload ${upload.version}: `, element('bdi', {}, upload.name)),
    element('p', {}, progressWords(upload) || element('b', { class: 'score' }, verdictOf(upload))),
    upload.reason && element('p', { class: 'bad' }, `There is no score: ${upload.reason}`),
    upload.tests.map((_, place) => testDetails(upload, place)),
    upload.advice && element('samp', { tabindex: 0 }, upload.advice.trim()),
    upload.notes?.map((words) => element('p', { class: 'note' }, words)),
  ]);
}

/** The newest first. @type {(person: Person, hasLadder: boolean, choose: (upload: Upload) => void) => HTMLElement} */
function uploadsTable({ uploads, group }, hasLadder, choose) {
  const rows = uploads.map((upload) => [
    [
      button(`Upload ${upload.version}`, () => choose(upload), { class: 'link' }),
      upload.counts && element('span', { class: 'tag' }, 'counts'),
      hasLadder && upload.plays && element('span', { class: 'tag' }, 'plays'),
      upload.late && element('span', { class: 'tag bad' }, 'late'),
    ],
    verdictOf(upload),
    [timeWords(upload.time), group && ', by ', group && element('bdi', {}, upload.by)],
    element('a', { href: `uploads/${upload.id}/file` }, element('bdi', {}, upload.name)),
  ]);
  return element('div', { class: 'versions' }, plainTable(rows.reverse()));
}

/** Takes files that are chosen, or dropped anywhere on the page. @param {(files: File[]) => void} take */
function dropZone(take) {
  const input = element('input', { type: 'file', multiple: '' });
  input.addEventListener('change', () => {
    take([...(input.files ?? [])]);
    input.value = '';
  });
  for (const name of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle('is-dragging', name === 'dragover');
      if (name === 'drop') take([...(event.dataTransfer?.files ?? [])]);
    });
  }
  const words = [element('b', {}, 'Choose your files, or drop them here'), 'One file, several at once, or a zip'];
  return element('div', {}, element('label', { class: 'drop' }, input, words));
}

/** @type {(files: File[], sizeLimit: number) => Promise<void>} */
async function handIn(files, sizeLimit) {
  if (files.reduce((sum, { size }) => sum + size, 0) > sizeLimit) {
    throw new Error(`That is larger than the limit of ${grouped(sizeLimit / 2 ** 20)} MiB.`);
  }
  await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).catch(() => {
    throw new Error('That cannot be read. If it is a folder, make a zip of it.');
  });
  const file = files.length === 1 ? files[0] : await zipOf(files);
  await ask(`uploads?name=${encodeURIComponent(file.name)}`, 'POST', file);
}
