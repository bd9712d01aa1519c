pictures.set('othello', {
  draw({ names, story }, shown) {
    const steps = story.steps.slice(0, Math.max(1, shown)).filter((step) => step.board);
    const [before, now] = [steps.at(-2), steps.at(-1)];
    if (!now?.board) return undefined;
    const { board } = now;
    const { first, opening } = /** @type {{first: number, opening: {mark: string}}} */ (story.opening.setup);
    const placed = /** @type {{column: number, row: number} | undefined} */ (now.answer);

    /** @type {(mark: string, label?: string) => HTMLElement} */
    const disc = (mark, label) =>
      styled('span', { role: 'img', 'aria-label': mark === 'X' ? 'black' : 'white' }, {
        display: 'inline-grid', placeItems: 'center', width: '82%', aspectRatio: '1', borderRadius: '50%',
        background: mark === 'X' ? '#111' : '#fafafa', color: mark === 'X' ? '#fafafa' : '#111', boxShadow: '0 1px 3px #000a',
      }, label);

    /** @type {(mark: string, column: number, row: number) => HTMLElement} */
    const square = (mark, column, row) => {
      const isNew = placed?.column === column + 1 && placed.row === row + 1;
      const was = before?.board?.[row][column] ?? mark;
      const ground = isNew && now.mistake ? '#c62828' : was === mark ? '#1b7a45' : '#63b97f';
      return styled('div', {}, { display: 'grid', placeItems: 'center', aspectRatio: '1', background: ground },
        mark !== '.' && disc(mark, isNew ? '•' : ''));
    };
    /** @type {(text: string) => HTMLElement} */
    const label = (text) => styled('small', {}, { placeSelf: 'center' }, text);

    const counts = ['X', 'O'].map((mark) =>
      styled('p', {}, { display: 'flex', gap: '0.4rem', alignItems: 'center', margin: '0.2rem 0' },
        styled('span', {}, { display: 'grid', width: '1.6rem' }, disc(mark)),
        element('b', {}, String(board.join('').split(mark).length - 1)),
        element('bdi', {}, names[mark === opening.mark ? first : 1 - first])));
    const grid = styled('div', {}, {
      display: 'grid', gridTemplateColumns: `1.2rem repeat(${board.length}, 1fr)`, gap: '2px', width: 'min(100%, 40vh)',
    }, label(''), board.map((_, column) => label('abcdefghij'[column])),
    board.flatMap((marks, row) => [label(String(row + 1)), ...[...marks].map((mark, column) => square(mark, column, row))]));
    return element('div', {}, counts, grid);
  },

  reason({ story }) {
    if (story.steps.some(({ fault }) => fault)) return '';
    const cells = story.steps.findLast(({ board }) => board)?.board?.join('') ?? '';
    const [black, white] = ['X', 'O'].map((mark) => cells.split(mark).length - 1);
    return `Neither side could move, with ${black} black discs and ${white} white.`;
  },
});
