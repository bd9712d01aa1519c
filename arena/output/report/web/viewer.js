/**
 * By game, filled by each game's picture.js. A game without one gets its board drawn, if it shows one.
 * @type {Map<string, Picture>}
 */
const pictures = new Map();

/** @type {(step: Step, names: string[]) => Child[]} */
function stepContent({ side, text, mistake, fault, output }, names) {
  return [
    side !== undefined && sideBadge(side),
    side !== undefined && element('bdi', { class: 'name' }, names[side]),
    side === undefined ? text : ` ${text}`,
    fault && element('span', { class: 'tag bad' }, 'fault'),
    mistake && element('span', { class: 'mistake' }, element('b', {}, '! Mistake. '), mistake),
    output && element('samp', {}, output),
  ];
}

/** One game, a step at a time. Step 0 is the setup, and the last is the verdict. */
class GameView {
  /** @param {Run} run @param {string[]} names @param {Story} story */
  constructor(run, names, story) {
    this.scene = { rules: run.rules, names, story };
    this.picture = pictures.get(run.game) ?? boardPicture;
    /** @type {Step[]} */
    this.steps = [
      { text: withNames(story.opening.text, names) },
      ...story.steps,
      ...(this.picture.epilogue?.(this.scene) ?? []),
      { text: verdict(story.result, names) },
    ];
    this.at = 0;
    this.stage = element('div', { class: 'stage' });
    this.caption = element('p', { class: 'caption', 'aria-live': 'polite' });
    this.counter = element('span', { class: 'counter' });
    this.log = element(
      'ol',
      { class: 'log' },
      this.steps.map((step, place) =>
        element(
          'li',
          {},
          button(stepContent(step, names), () => this.show(place), { tabindex: -1 }),
        ),
      ),
    );
    const controls = element(
      'p',
      { class: 'controls' },
      button('← Back', () => this.show(this.at - 1)),
      button('Next →', () => this.show(this.at + 1)),
      this.steps.some(({ mistake, fault }) => mistake || fault) && button('Next mistake', () => this.showNextMistake()),
      this.counter,
    );
    this.root = element('div', { class: 'game' }, element('div', {}, controls, this.stage, this.caption), this.log);
    this.show(0);
  }

  /** @param {number} step */
  show(step) {
    this.log.children[this.at].removeAttribute('aria-current');
    this.at = clamp(step, 0, this.steps.length - 1);
    const line = /** @type {HTMLElement} */ (this.log.children[this.at]);
    line.setAttribute('aria-current', 'step');
    this.log.scrollTop = line.offsetTop - this.log.clientHeight / 2;
    fill(this.stage, this.picture.draw(this.scene, this.at));
    fill(this.caption, stepContent(this.steps[this.at], this.scene.names));
    fill(this.counter, `Step ${this.at} of ${this.steps.length - 1}`);
  }

  showNextMistake() {
    const places = this.steps.flatMap(({ mistake, fault }, place) => (mistake || fault ? [place] : []));
    this.show(places.find((place) => place > this.at) ?? places[0] ?? this.at);
  }
}

/**
 * @typedef {object} ListedGame
 * @property {number} index within its pairing
 * @property {Story | undefined} story
 * @property {string} setup
 * @property {number} result
 * @property {boolean} faulted
 */

/** @type {(game: ListedGame, names: string[], choose: () => void) => HTMLElement} */
function gameChip({ index, story, setup, result, faulted }, names, choose) {
  const label = [
    `Game ${index + 1}.`,
    setup,
    verdict(result, names),
    faulted && 'By a fault.',
    !story && 'Its moves are left out.',
  ]
    .filter(Boolean)
    .join(' ');
  const outcome = result < 2 ? sideBadge(result) : element('span', { class: 'badge' }, result === 2 ? '=' : '×');
  return button([String(index + 1), outcome, faulted && '!'], choose, {
    title: label,
    'aria-label': label,
    class: story ? 'held' : 'left-out',
    tabindex: -1,
  });
}

/** @type {(run: Run, rows: number[], games: ListedGame[], summary: Child[]) => void} */
function openViewer(run, rows, games, summary) {
  const names = rows.map((row) => run.entrants[row].name);
  const chips = games.map((game, place) => gameChip(game, names, () => choose(place)));
  const body = element('div', {});
  /** @type {GameView | undefined} */
  let view;
  let chosen = 0;

  /** @param {number} place */
  function choose(place) {
    chosen = clamp(place, 0, games.length - 1);
    chips.forEach((chip, other) => chip.setAttribute('aria-pressed', String(other === chosen)));
    const { index, story, setup, result } = games[chosen];
    const command = replayCommand(run, rows, index);
    view = story && new GameView(run, names, story);
    fill(
      body,
      view?.root ??
        element(
          'p',
          { class: 'caption' },
          `${setup} ${verdict(result, names)} This page leaves the moves of this game out.`,
        ),
      command
        ? commandLine('In a terminal:', command)
        : !view && note('The report without `--anonymize` gives its `arena replay DIR GAME_ID` command.'),
    );
    chips[chosen].scrollIntoView({ block: 'nearest' });
    dialog.focus({ preventScroll: true });
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => view?.show(view.at - 1),
    ArrowRight: () => view?.show(view.at + 1),
    Home: () => view?.show(0),
    End: () => view?.show(Infinity),
    m: () => view?.showNextMistake(),
    ArrowUp: () => choose(chosen - 1),
    ArrowDown: () => choose(chosen + 1),
  };
  const title = names.map((name, side) =>
    element('span', {}, side === 1 && ' against ', sideBadge(side), element('bdi', {}, name)),
  );
  const dialog = element(
    'dialog',
    { 'aria-labelledby': 'viewer-title', tabindex: -1 },
    element(
      'header',
      {},
      element('h2', { id: 'viewer-title' }, title),
      button('Close', () => dialog.close()),
    ),
    element('p', { class: 'note keys' }, '← → step · Home, End · M next mistake · ↑ ↓ game · Esc close'),
    summary,
    games.length > 1 && element('div', { class: 'chips' }, chips),
    body,
  );
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('keydown', (event) => {
    const action = keys[event.key === 'M' ? 'm' : event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  document.body.append(dialog);
  dialog.showModal();
  choose(games.findIndex(({ story }) => story));
}

/** @type {(run: Run, meeting: Meeting) => void} */
function openMeeting(run, { rows, tallies, results, story }) {
  const names = rows.map((row) => run.entrants[row].name);
  const setups = run.grid?.setups ?? [];
  const games = [...results].map((digit, index) => ({
    index,
    story: story(index),
    setup: withNames(setups[index % setups.length] ?? '', names),
    result: Number(digit) % 4,
    faulted: Number(digit) >= 4,
  }));
  const leftOut = games.filter((game) => !game.story).length;
  const next = replayCommand(run, rows, games.length);
  const unlisted = `Only the first ${grouped(games.length)} of ${grouped(run.gamesPerPairing)} games are listed.`;
  openViewer(run, rows, games, [
    element(
      'p',
      { class: 'note' },
      `${names[0]} won ${grouped(tallies[0].wins)}, lost ${grouped(tallies[0].losses)} and tied ${grouped(tallies[0].ties)}.`,
      leftOut > 0 && ` The moves of ${counted(leftOut, 'game')}, drawn dashed, are left out.`,
    ),
    games.length < run.gamesPerPairing &&
      (next ? commandLine(`${unlisted} The ids of the rest count on from:`, next) : note(unlisted)),
  ]);
}
