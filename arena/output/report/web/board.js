/**
 * For a game that shows a grid. Of two sides, X is the one that began, and O the other.
 * @type {Picture}
 */
const boardPicture = {
  draw({ names, story }, shown) {
    const boards = story.steps.flatMap(({ board }, place) => (board ? [{ board, place }] : []));
    if (boards.length === 0) return undefined;
    const latest = Math.max(0, boards.filter(({ place }) => place < shown).length - 1);
    const [before, now] = [boards[Math.max(0, latest - 1)], boards[latest]].map(({ board }) =>
      board.map((row) => (row.includes('\t') ? row.split('\t') : [...row])),
    );
    const { first } = /** @type {{first: number}} */ (story.opening.setup);
    const marks = new Map([['.', 'free'], [' ', 'free']]);
    if (names.length === 2) marks.set('X', `side-${first}`).set('O', `side-${1 - first}`);
    const change = story.steps[boards[latest].place].mistake ? 'changed mistaken' : 'changed';

    /** @type {(cell: string, was?: string) => HTMLElement} */
    const square = (cell, was) =>
      element(
        'td',
        { class: cell === was ? '' : change },
        element('span', { class: marks.get(cell) }, marks.get(cell) !== 'free' && cell),
      );
    const rows = now.map((cells, row) =>
      element(
        'tr',
        {},
        cells.map((cell, column) => square(cell, before[row]?.[column])),
      ),
    );
    return element('table', { class: 'board' }, element('tbody', {}, rows));
  },
};
