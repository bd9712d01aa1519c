/**
 * @template Row
 * @typedef {object} TableColumn
 * @property {string} heading
 * @property {(row: Row) => number | string | undefined} key what it sorts by
 * @property {(row: Row) => Child | Child[]} cell
 * @property {(shown: Row[]) => void} [prepare] runs before the cells are made
 * @property {string} [kind] the class of its cells
 * @property {boolean} [rising] whether the first click sorts upwards
 */

/**
 * A sortable, searchable table that shows more rows on request.
 * @template Row
 * @param {Row[]} rows
 * @param {TableColumn<Row>[]} columns
 * @param {number} firstRows
 * @param {{label: string, text: (row: Row) => string}} searching
 */
function sortableTable(rows, columns, firstRows, searching) {
  const collator = new Intl.Collator('en', { numeric: true });
  const state = { column: columns[0], rising: true, rows: firstRows };
  const search = element('input', { type: 'search', placeholder: 'Search', 'aria-label': searching.label });
  const headings = columns.map((column) =>
    element(
      'th',
      { scope: 'col', class: column.kind },
      button(column.heading, () => sortBy(column)),
    ),
  );
  const body = element('tbody', {});
  const count = element('span', { role: 'status' });
  const more = button('Show more', () => {
    state.rows += 250;
    draw();
  });

  /** @param {TableColumn<Row>} column */
  function sortBy(column) {
    state.rising = column === state.column ? !state.rising : Boolean(column.rising);
    state.column = column;
    draw();
  }

  /** Those with no value come last either way. @type {(one: Row, another: Row) => number} */
  function compare(one, another) {
    const [a, b] = [state.column.key(one), state.column.key(another)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b)) * (state.rising ? 1 : -1);
  }

  function draw() {
    const wanted = folded(search.value.trim());
    const found = rows.filter((row) => !wanted || folded(searching.text(row)).includes(wanted));
    const shown = found.sort(compare).slice(0, state.rows);
    for (const column of columns) column.prepare?.(shown);
    fill(
      body,
      shown.map((row) => tableRow(columns.map(({ kind, cell }) => element('td', { class: kind }, cell(row))))),
    );
    headings.forEach((heading, place) => {
      const direction = state.rising ? 'ascending' : 'descending';
      heading.setAttribute('aria-sort', columns[place] === state.column ? direction : 'none');
    });
    more.hidden = shown.length === found.length;
    fill(
      count,
      found.length === 0
        ? 'Nobody matches.'
        : !more.hidden && `${grouped(shown.length)} of ${grouped(found.length)} shown.`,
    );
  }

  search.addEventListener('input', draw);
  draw();
  const table = element('table', { class: 'entrants' }, element('thead', {}, tableRow(headings)), body);
  return [search, element('div', { class: 'scroller' }, table), element('p', { class: 'controls' }, count, more)];
}
