pictures.set('trails', {
  draw({ names, story }, shown) {
    const board = story.steps.slice(0, Math.max(1, shown)).findLast((step) => step.board)?.board;
    if (!board) return undefined;
    const { first } = /** @type {{first: number}} */ (story.opening.setup);
    /** @type {(letter: string) => string} */
    const colour = (letter) => `side-${(first + 'NSEW'.indexOf(letter.toUpperCase())) % names.length}`;
    const square = { display: 'grid', placeItems: 'center', aspectRatio: '1', fontSize: '0.7rem', lineHeight: '0' };

    /** @param {string} letter */
    const cell = (letter) => {
      if (letter === '.' || letter === '#') return styled('span', {}, { ...square, background: letter === '#' ? '#999' : '#8882' });
      const isHead = letter === letter.toUpperCase();
      const look = isHead ? { borderRadius: '50%', outline: '2px solid' } : { opacity: '0.6' };
      return styled('b', { class: colour(letter) }, { ...square, ...look }, isHead && letter);
    };
    const riders = names.map((_, seat) => {
      const letter = 'NSEW'[seat];
      const isOut = !board.some((row) => row.includes(letter));
      return styled('span', {}, { textDecoration: isOut ? 'line-through' : '' },
        element('span', { class: `badge ${colour(letter)}` }, letter),
        element('bdi', {}, names[(first + seat) % names.length]));
    });
    return element('div', {},
      styled('p', {}, { display: 'flex', flexWrap: 'wrap', gap: '0.2rem 1rem', margin: '0 0 0.5rem' }, riders),
      styled('div', {}, {
        display: 'grid', gridTemplateColumns: `repeat(${board.length}, minmax(0, 1fr))`, gap: '1px', width: 'min(100%, 46vh)',
      }, board.flatMap((row) => [...row].map(cell))));
  },
});
