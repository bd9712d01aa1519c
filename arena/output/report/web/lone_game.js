/** A page that has one game, which went wrong for the bot on side 0. @param {LoneGame} game */
function showLoneGame(game) {
  const story = { opening: game.opening, steps: game.steps, result: endingOf(game.ending), cut: 0 };
  const view = new GameView(game, game.names, story, 0, () => {});
  document.title = game.title;
  document.body.append(
    element('header', {}, element('div', {}, element('p', { class: 'kicker' }, 'A game of the test'), element('h1', {}, game.title))),
    element('nav', {}, element('a', { href: '../../../' }, '← To the results'), themeButton()),
    element('main', {}, element('section', {}, view.root, game.sight && note(game.sight))),
  );
  onKeys(document.body, () => view.keys());
  view.show(0);
  view.showNextMistake();
}
