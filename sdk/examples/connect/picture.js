/**
 * The lines that ended the game. A cell is its column and row, from 0 at the top left.
 * @param {Scene} scene
 */
function connectLines({ rules, story }) {
  const { board = [] } = boardAfter(story, Infinity) ?? {};
  const along = Array.from({ length: Number(rules.in_a_row) }, (_, place) => place);
  const lines = board.flatMap((cells, row) =>
    cells.flatMap((mark, column) =>
      [[1, 0], [0, 1], [1, 1], [1, -1]]
        .map(([across, down]) => along.map((far) => [column + far * across, row + far * down]))
        .filter((line) => mark !== '.' && line.every(([x, y]) => board[y]?.[x] === mark)),
    ),
  );
  return { lines, rows: board.length };
}

pictures.set('connect', {
  draw(scene, shown) {
    const cells = shown >= scene.story.steps.length ? connectLines(scene).lines.flat() : [];
    return boardTable(scene, shown, (column, row) => cells.some(([x, y]) => x === column && y === row));
  },

  reason(scene) {
    const { lines, rows } = connectLines(scene);
    if (scene.story.steps.some(({ fault }) => fault)) return '';
    if (lines.length === 0) return 'The board is full.';
    const ends = [lines[0][0], lines[0].at(-1) ?? []].map(([x, y]) => `column ${x + 1}, row ${rows - y}`);
    return `It has ${lines[0].length} in a line, from ${ends.join(' to ')}.`;
  },
});
