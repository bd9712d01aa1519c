pictures.set('dilemma', {
  draw({ names, story }, shown) {
    const { first } = /** @type {{first: number}} */ (story.opening.setup);
    /** @type {Record<string, number>} */
    const points = { CC: 3, CD: 0, DC: 5, DD: 1 };
    // A round has a step for each seat. The second shows what they played.
    const rounds = story.steps.slice(0, shown).flatMap(({ board }, place, steps) => {
      if (!board) return [];
      const played = board.map((row) => row.slice(-1));
      const chosen = steps.slice(0, place + 1).filter(({ answer }) => answer).slice(-2);
      return [played.map((letter, seat) => ({
        letter,
        won: points[letter + played[1 - seat]],
        isAccident: (chosen[seat]?.answer === 'defect') !== (letter === 'D'),
      }))];
    });
    const last = rounds.slice(-(innerWidth > 700 ? 14 : 5));
    const tight = { padding: '0.2rem', textAlign: 'center' };
    const rows = [0, 1].map((seat) => {
      const side = (first + seat) % 2;
      const cells = last.map((round) => {
        const { letter, won, isAccident } = round[seat];
        return styled('td', {}, tight,
          styled('span', { class: letter === 'D' ? `badge side-${side}` : 'badge' }, { margin: '0' }, letter),
          element('br', {}),
          element('small', {}, `+${won}`, isAccident && element('b', { class: 'bad' }, '!')));
      });
      const total = rounds.reduce((sum, round) => sum + round[seat].won, 0);
      return tableRow(element('th', { class: 'words' }, sideBadge(side), element('bdi', {}, names[side])), cells,
        element('td', {}, element('b', {}, String(total))));
    });
    const numbers = last.map((_, place) => styled('th', {}, tight, String(rounds.length - last.length + place + 1)));
    return element('div', {},
      styled('table', {}, { width: 'auto' },
        element('thead', {}, tableRow(element('th', {}, 'Round'), numbers, element('th', {}, 'Total'))),
        element('tbody', {}, rows)),
      element('p', { class: 'note' }, 'C cooperated, and D defected. A ! marks an accident.'));
  },
});
