pictures.set('dilemma', {
  draw({ names, story }, shown) {
    const steps = story.steps.slice(0, shown);
    /** @type {(step: Step) => HTMLElement} */
    const choice = ({ side, answer }) =>
      element('span', { class: answer === 'defect' ? `badge side-${side}` : 'badge' }, answer === 'defect' ? 'D' : 'C');
    const rows = names.map((name, side) =>
      element(
        'p',
        {},
        element('bdi', {}, `${name} chose: `),
        steps.filter((step) => step.side === side && step.answer).map(choice),
      ),
    );
    return element('div', {}, rows);
  },
});
