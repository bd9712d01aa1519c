// One student, as the staff see them.

/** @type {(student: StudentRecord, changed: () => void) => HTMLElement[]} */
function decisionForm(student, changed) {
  const saving = noticeLine();
  const fields = element('div', { class: 'fields' });
  /** @type {(choices: string[][]) => HTMLSelectElement} */
  const select = (choices) => element('select', {}, choices.map(([value, words]) => element('option', { value }, words)));
  const whose = select([['', 'Choose…'], ['own', 'This student'], ['group', 'Their whole group']]);
  const upload = select([['', 'The last'], ...student.uploads.map(({ id, version }) => [String(id), `Upload ${version}`])]);
  const withdrawn = select([['', 'No'], ['true', 'Yes']]);
  const input = (/** @type {string} */ placeholder) => element('input', { placeholder });
  const inputs = { extension: input('such as 2d 12h'), late_by: input('0 for on time'), score: input(''), reason: input(''), comment: input(''), upload, withdrawn };
  const points = student.manual_tests.map(([name, most]) => ({ name, label: `${name}, of ${most}`, field: input('') }));
  const labelled = (/** @type {string} */ words, /** @type {HTMLElement} */ field) => element('label', {}, words, field);

  for (const [key, field] of Object.entries(inputs)) field.value = student.decision[/** @type {keyof typeof inputs} */ (key)] ?? '';
  for (const { name, field } of points) field.value = student.decision.points?.[name] ?? '';

  /** @param {[string, {value: string}][]} entries */
  const filled = (entries) => Object.fromEntries(entries.flatMap(([key, { value }]) => (value.trim() ? [[key, value]] : [])));

  let { stamp } = student;
  async function save() {
    if (student.teammates.length > 0 && !whose.value) throw new Error('Choose whether this is for the student or for their whole group.');
    const given = filled(points.map(({ name, field }) => [name, field]));
    const decision = { ...filled(Object.entries(inputs)), ...(Object.keys(given).length > 0 && { points: given }) };
    const query = new URLSearchParams({ id: student.id, for: whose.value, stamp });
    stamp = (await ask(`decisions?${query}`, 'PUT', JSON.stringify(decision))).stamp;
    changed();
    return element('span', { class: 'good' }, 'Saved.');
  }

  fill(
    fields,
    labelled('Extension', inputs.extension),
    labelled('Count it as late by', inputs.late_by),
    labelled('The upload that counts', upload),
    points.map(({ label, field }) => labelled(label, field)),
    labelled('Set the score to', inputs.score),
    labelled('Reason', inputs.reason),
    labelled('Comment for the feedback', inputs.comment),
    labelled('Leave out of the grading', withdrawn),
    student.teammates.length > 0 && labelled('Save all of this for', whose),
  );
  return [fields, element('p', { class: 'controls' }, button('Save', () => saving.attempt(save))), saving.line];
}

/** @type {(id: string, label: string) => HTMLElement[]} */
function linkReplacer(id, label) {
  const linking = noticeLine();
  const replace = async () => {
    if (!confirm('The old link will stop working. Make a new one?')) return '';
    return commandLine('This is the new link:', (await ask(`links?id=${encodeURIComponent(id)}`, 'POST')).link);
  };
  return [element('p', { class: 'controls' }, button(label, () => linking.attempt(replace))), linking.line];
}

/** @type {(id: string, assignment: Assignment, changed: () => void) => Promise<void>} */
async function openStudent(id, assignment, changed) {
  /** @type {StudentRecord} */
  const student = await ask(`student?id=${encodeURIComponent(id)}`);
  const results = resultsBox();
  const showResults = async (/** @type {Upload} */ upload) => results.show(await ask(`uploads/${upload.id}`));
  const dialog = element(
    'dialog',
    { 'aria-label': student.name },
    element('header', {}, element('h2', {}, element('bdi', {}, student.name), ' ', element('small', {}, id)), button('Close', () => dialog.close())),
    element('h3', {}, 'Adjustments'),
    decisionForm(student, changed),
    element('h3', {}, 'Their link'),
    linkReplacer(id, 'Replace the link'),
    element('h3', {}, 'Uploads'),
    student.uploads.length === 0 && element('p', {}, 'They have handed nothing in.'),
    uploadsTable(student, assignment.has_ladder, showResults),
    results.box,
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  const last = student.uploads.at(-1);
  if (last) await showResults(last);
}
