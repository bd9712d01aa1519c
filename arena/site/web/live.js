// Talking to the server, and keeping what is shown up to date without taking it from under the reader.

const idleSeconds = 15;

/** Whose page this is, once that is known. */
const pageOwner = { id: '' };

/** Gives the answer's JSON, or throws its words. @type {(path: string, method?: string, body?: BodyInit) => Promise<any>} */
async function ask(path, method = 'GET', body = undefined) {
  const address = new URL(`api/${path}`, document.baseURI);
  if (pageOwner.id) address.searchParams.set('as', pageOwner.id);
  const response = await fetch(address, { method, body }).catch(() => {
    throw new Error('The site cannot be reached.');
  });
  const answer = await response.json().catch(() => ({ error: `The site does not answer (${response.status}).` }));
  if (!response.ok || answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** A line that tells how an action went. */
function noticeLine() {
  const line = element('p', { class: 'notice', role: 'status' });
  /** @param {() => Promise<Child | Child[]>} action @param {string} [meanwhile] */
  async function attempt(action, meanwhile) {
    fill(line, meanwhile);
    try {
      fill(line, await action());
    } catch (error) {
      fill(line, element('span', { class: 'bad' }, wordsOf(error)));
    }
  }
  return { line, attempt };
}

/**
 * Calls `refresh` again and again, after as many seconds as it gives. Gives a way to call it now.
 * @param {() => Promise<number>} refresh
 */
function keepFresh(refresh) {
  const warning = element('p', { class: 'offline', role: 'alert' });
  let timer = 0;
  let last = Promise.resolve();
  async function run() {
    clearTimeout(timer);
    let seconds = idleSeconds;
    try {
      seconds = await refresh();
      warning.remove();
    } catch (error) {
      document.body.append(fill(warning, wordsOf(error)));
    }
    timer = setTimeout(now, 1000 * (document.hidden ? idleSeconds : seconds));
  }
  // One after another, so that an old answer cannot replace a new one.
  const now = () => (last = last.then(run));
  document.addEventListener('visibilitychange', () => document.hidden || now());
  now();
  return now;
}

/**
 * A box that is drawn again only when its data change.
 * @template Data
 * @param {(data: Data) => (Child | Child[])[]} draw
 */
function liveBox(draw) {
  const box = element('div', {});
  let drawn = '';
  /** @param {Data} data */
  function show(data) {
    if (drawn !== (drawn = JSON.stringify(data))) fill(box, ...draw(data));
  }
  return { box, show };
}

/**
 * A table that keeps its order and its search as its rows change.
 * @template Row
 * @param {TableColumn<Row>[]} columns
 * @param {{label: string, text: (row: Row) => string}} searching
 */
function liveTable(columns, searching) {
  /** @type {Row[]} */
  const rows = [];
  const parts = sortableTable(rows, columns, 50, searching);
  let drawn = '';
  /** @param {Row[]} fresh */
  function show(fresh) {
    if (drawn === (drawn = JSON.stringify(fresh))) return;
    rows.splice(0, rows.length, ...fresh);
    parts[0].dispatchEvent(new Event('input'));
  }
  return { parts, show };
}

/** @param {(Child | Child[])[][]} rows */
function plainTable(rows) {
  return element('table', { class: 'plain' }, rows.map((cells) => tableRow(cells.map((cell) => element('td', {}, cell)))));
}

/** On the reader's own clock. @param {number} seconds */
function timeWords(seconds) {
  return new Date(1000 * seconds).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short' });
}
