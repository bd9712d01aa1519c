/** @typedef {{board: string[][], before: string[][], isMistake: boolean}} ShownBoard */

/** The cells after so many steps, and before the last change. @type {(story: Story, shown: number) => ShownBoard | undefined} */
function boardAfter({ steps }, shown) {
  const boards = steps.flatMap(({ board, mistake }, place) => (board ? [{ board, mistake, place }] : []));
  if (boards.length === 0) return undefined;
  const latest = Math.max(0, boards.filter(({ place }) => place < shown).length - 1);
  const [before, board] = [Math.max(0, latest - 1), latest].map((place) =>
    boards[place].board.map((row) => (row.includes('\t') ? row.split('\t') : [...row])),
  );
  return { board, before, isMistake: Boolean(boards[latest].mistake) };
}

/** That of the first seat, unless random moves have made it the turn of O. @param {Story} story */
function sideOfX(story) {
  const { first, opening } = /** @type {{first: number, opening?: {mark?: unknown}}} */ (story.opening.setup);
  const place = story.steps.findIndex(({ answer }) => answer !== undefined);
  const { board = [], before = [] } = boardAfter(story, place + 1) ?? {};
  const placed = board.flatMap((cells, row) => cells.filter((_, column) => before[row]?.[column] === '.')).join('');
  return story.opening.axes && (placed || opening?.mark) === 'O' ? 1 - first : first;
}

/**
 * In a game of turns, X and O become the letters that the page gives the two sides.
 * @type {(scene: Scene, shown: number, isDecisive?: (column: number, row: number) => boolean) => HTMLElement | undefined}
 */
function boardTable({ names, story }, shown, isDecisive) {
  const seen = boardAfter(story, shown);
  if (!seen) return undefined;
  const { axes } = story.opening;
  const x = sideOfX(story);
  const sides = new Map(names.length === 2 ? Object.entries({ X: x, O: 1 - x }) : []);

  /** @type {(cell: string, column: number, row: number) => HTMLElement} */
  const square = (cell, column, row) => {
    const side = sides.get(cell);
    const change = cell === seen.before[row]?.[column] ? '' : seen.isMistake ? 'changed mistaken' : 'changed';
    return element(
      'td',
      { class: isDecisive?.(column, row) ? 'decisive' : change },
      side === undefined
        ? element('span', {}, cell !== '.' && cell)
        : element('span', { class: `side-${side}` }, axes ? 'AB'[side] : cell),
    );
  };
  /** @type {(given: string[], place: number) => HTMLElement} */
  const label = (given, place) => element('th', {}, given[place] ?? String(place + 1));
  const rows = seen.board.map((cells, row) =>
    tableRow(
      axes && label(axes.rows, row),
      cells.map((cell, column) => square(cell, column, row)),
    ),
  );
  const columns = Array.from({ length: Math.max(...seen.board.map(({ length }) => length)) }, (_, place) => place);
  const footing = axes && tableRow(element('th', {}), columns.map((place) => label(axes.columns, place)));
  return element('table', { class: 'board' }, element('tbody', {}, rows, footing));
}
