pictures.set('tiles', {
  draw({ story }, shown) {
    const step = story.steps.slice(0, Math.max(1, shown)).findLast(({ board }) => board);
    if (!step?.board) return undefined;

    /** Larger tiles go from yellow through red to violet, and get darker. @param {string} text */
    const tile = (text) => {
      const power = text === '.' ? 0 : Math.log2(Number(text));
      return styled('b', {}, {
        display: 'grid', placeItems: 'center', aspectRatio: '1', borderRadius: '0.4rem',
        fontSize: text.length > 3 ? '1.2rem' : '1.7rem', color: power > 4 ? '#fff' : '#222',
        background: power ? `hsl(${70 - 14 * power} 80% ${power > 4 ? 46 - power : 98 - 8 * power}%)` : '#8884',
      }, power > 0 && text);
    };
    /** @type {Record<string, string | undefined>} */
    const arrows = { up: '↑', down: '↓', left: '←', right: '→' };
    const grid = styled('div', {}, {
      display: 'grid', gridTemplateColumns: 'repeat(4, minmax(0, 1fr))', gap: '0.5rem', width: 'min(85%, 50vh)',
    }, step.board.flatMap((row) => row.split('\t').map(tile)));
    return styled('div', {}, { display: 'flex', gap: '0.6rem', alignItems: 'center', fontSize: '2rem' },
      grid, arrows[String(step.answer)]);
  },
});
