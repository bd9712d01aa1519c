// One student, as the staff see them.

/** @type {(student: StudentRecord, changed: () => void) => HTMLElement[]} */
function decisionForm(student, changed) {
  const saving = noticeLine();
  const fields = element('div', { class: 'fields' });
  /** @type {(choices: string[][]) => HTMLSelectElement} */
  const select = (choices) => element('select', {}, choices.map(([value, words]) => element('option', { value }, words)));
  const whose = select([['own', 'This student'], ['group', 'Their whole group']]);
  const withdrawn = select([['', 'No'], ['true', 'Yes: give no mark']]);
  const input = (/** @type {string} */ placeholder) => element('input', { placeholder });
  const inputs = { extension: input('such as 2d 12h'), late_by: input('0 for on time'), score: input(''), reason: input(''), comment: input(''), withdrawn };
  const points = student.manual_tests.map(([name, most]) => ({ name, label: `${name}, of ${most}`, field: input('') }));
  const scope = () => (whose.value === 'group' ? 'group' : 'own');
  const labelled = (/** @type {string} */ words, /** @type {HTMLElement} */ field) => element('label', {}, words, field);

  function load() {
    const decision = student.decisions[scope()];
    for (const [key, field] of Object.entries(inputs)) field.value = decision[/** @type {keyof typeof inputs} */ (key)] ?? '';
    for (const { name, field } of points) field.value = decision.points?.[name] ?? '';
  }

  /** @param {[string, {value: string}][]} entries */
  const filled = (entries) => Object.fromEntries(entries.flatMap(([key, { value }]) => (value.trim() ? [[key, value]] : [])));

  async function save() {
    const given = filled(points.map(({ name, field }) => [name, field]));
    const decision = { ...filled(Object.entries(inputs)), ...(Object.keys(given).length > 0 && { points: given }) };
    await ask(`decisions?id=${encodeURIComponent(student.id)}&for=${scope()}`, 'PUT', JSON.stringify(decision));
    student.decisions[scope()] = decision;
    changed();
    return element('span', { class: 'good' }, 'Saved.');
  }

  whose.addEventListener('change', load);
  load();
  fill(
    fields,
    student.group && labelled('For', whose),
    labelled('Extension', inputs.extension),
    labelled('Count it as late by', inputs.late_by),
    points.map(({ label, field }) => labelled(label, field)),
    labelled('Set the score to', inputs.score),
    labelled('Reason', inputs.reason),
    labelled('Comment for the feedback', inputs.comment),
    labelled('Has left the class', withdrawn),
  );
  return [fields, element('p', { class: 'controls' }, button('Save', () => saving.attempt(save))), saving.line];
}

/** @type {(id: string, assignment: Assignment, changed: () => void) => Promise<void>} */
async function openStudent(id, assignment, changed) {
  /** @type {StudentRecord} */
  const student = await ask(`student?id=${encodeURIComponent(id)}`);
  const results = resultsBox();
  const linking = noticeLine();
  const showResults = async (/** @type {Upload} */ upload) => results.show(await ask(`uploads/${upload.id}`));
  const replaceLink = async () => {
    if (!confirm('Their old link will stop working. Make a new one?')) return '';
    return commandLine('Send them this link:', (await ask(`links?id=${encodeURIComponent(id)}`, 'POST')).link);
  };
  const dialog = element(
    'dialog',
    { 'aria-label': student.name },
    element('header', {}, element('h2', {}, element('bdi', {}, student.name), ' ', element('small', {}, id)), button('Close', () => dialog.close())),
    element('h3', {}, 'Adjustments'),
    decisionForm(student, changed),
    element('h3', {}, 'Their link'),
    element('p', { class: 'controls' }, button('Replace the link', () => linking.attempt(replaceLink))),
    linking.line,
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
