pictures.set('cakes', {
  draw({ story }, shown) {
    const mostDrawn = 120;
    const pile = /** @type {{cakes: number}} */ (story.opening.setup).cakes;
    const steps = story.steps.slice(0, shown);
    const turns = steps.filter(({ answer }) => typeof answer === 'number');
    const eaten = turns.reduce((sum, { answer }) => sum + Number(answer), 0);
    const first = clamp(Math.floor(eaten / 60) * 60 - 30, 0, Math.max(0, pile - mostDrawn));
    const end = Math.min(pile, first + mostDrawn);

    /** @type {(place: number, side?: number) => HTMLElement} */
    const cake = (place, side) =>
      element(
        'span',
        { class: `cake ${side === undefined ? 'uneaten' : `side-${side}`} ${place === pile - 1 ? 'poisoned' : ''}` },
        place === pile - 1 ? '✕' : side !== undefined && 'AB'[side],
      );

    const drawn = [];
    let next = 0;
    for (const turn of turns) {
      const places = Array.from({ length: Number(turn.answer) }, () => next++).filter((place) => place >= first);
      if (places.length === 0) continue;
      const kind = `helping ${turn.mistake ? 'mistaken' : ''} ${turn === steps.at(-1) ? 'latest' : ''}`;
      drawn.push(
        element(
          'span',
          { class: kind },
          places.map((place) => cake(place, turn.side)),
        ),
      );
    }
    for (; next < end; ++next) drawn.push(element('span', { class: 'helping' }, cake(next)));

    return element(
      'div',
      {},
      figureList([[grouped(pile - eaten), `of ${counted(pile, 'cake')} left`]]),
      element('div', { class: 'pile', 'aria-hidden': 'true' }, drawn),
      note(
        `✕ is poisoned, and ! marks a mistake.${end - first < pile ? ` Cakes ${grouped(first + 1)} to ${grouped(end)} are drawn.` : ''}`,
      ),
    );
  },
});
