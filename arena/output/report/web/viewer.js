/**
 * By game, filled by each game's picture.js. A game without one gets its board drawn, if it shows one.
 * @type {Map<string, Picture>}
 */
const pictures = new Map();

/** @type {(step: Step & {move?: number}, names: string[]) => Child[]} */
function stepContent({ side, text, mistake, fault, line, output, time, move }, names) {
  return [
    move !== undefined && element('small', { class: 'move' }, `${move}. `),
    side !== undefined && sideBadge(side),
    side !== undefined && element('bdi', { class: 'name' }, names[side]),
    side === undefined ? text : ` ${text}`,
    time !== undefined && element('span', { class: 'time' }, ` [${duration(time)}]`),
    fault && element('span', { class: 'tag bad' }, 'fault'),
    mistake && element('span', { class: 'mistake' }, element('b', {}, '! Mistake. '), mistake),
    line && element('samp', {}, line),
    output && element('samp', {}, output),
  ];
}

/** For a game whose picture does not tell. @param {Scene} scene */
function plainReason({ story, names }) {
  const faults = story.steps.flatMap(({ fault, side, text }) => (fault ? [`${names[side ?? 0]} ${text}`] : []));
  return faults.length > 0 ? faults.join(' ') : story.opening.axes && 'No move was left.';
}

/** @typedef {Record<string, (() => void) | undefined>} KeyActions */

/** @type {(target: HTMLElement, actions: () => KeyActions) => void} */
function onKeys(target, actions) {
  target.addEventListener('keydown', (event) => {
    const action = actions()[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}

/** One game, a step at a time. Step 0 is the setup, and the last is the verdict. */
class GameView {
  /**
   * @param {Pick<Run, 'game' | 'rules' | 'rankBy'>} run
   * @param {string[]} names
   * @param {Story} story
   * @param {number} side whose mistakes are looked for, if it made any
   * @param {(step: number) => void} onStep
   */
  constructor(run, names, story, side, onStep) {
    this.side = side;
    this.onStep = onStep;
    this.scene = { rules: run.rules, names, story };
    /** @type {Picture} */
    this.picture = pictures.get(run.game) ?? { draw: boardTable };
    let moves = 0;
    const reason = this.picture.reason?.(this.scene) || plainReason(this.scene);
    /** @type {Step[]} */
    this.steps = [
      { text: withNames(story.opening.text, names) },
      ...story.steps.map((step) => (step.answer === undefined ? step : { ...step, move: ++moves })),
      ...(this.picture.epilogue?.(this.scene) ?? []),
      { text: [verdict(run, story.result, names), reason].filter(Boolean).join(' ') },
    ];
    this.at = 0;
    /** @type {number | undefined} */
    this.timer = undefined;
    this.playButton = button('Play', () => this.playOrPause());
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
      this.playButton,
      this.steps.some(({ mistake, fault }) => mistake || fault) && button('Next mistake', () => this.showNextMistake()),
      this.counter,
    );
    this.root = element('div', { class: 'game' }, element('div', {}, controls, this.stage, this.caption), this.log);
  }

  /** A long game goes faster, so that it takes about a minute. */
  playOrPause() {
    const last = this.steps.length - 1;
    if (this.timer !== undefined) return this.show(this.at);
    /** @param {number} step */
    const goOn = (step) => {
      if (!this.root.isConnected) return;
      this.show(step);
      if (step === last) return;
      this.timer = setTimeout(() => goOn(step + 1), clamp(60_000 / last, 40, 700));
      fill(this.playButton, 'Pause');
    };
    return goOn(this.at === last ? 0 : this.at + 1);
  }

  /** @param {number} step */
  show(step) {
    clearTimeout(this.timer);
    this.timer = undefined;
    fill(this.playButton, 'Play');
    this.log.children[this.at].removeAttribute('aria-current');
    this.at = clamp(step, 0, this.steps.length - 1);
    const line = /** @type {HTMLElement} */ (this.log.children[this.at]);
    line.setAttribute('aria-current', 'step');
    this.log.scrollTop = line.offsetTop - this.log.clientHeight / 2;
    fill(this.stage, this.picture.draw(this.scene, this.at));
    fill(this.caption, stepContent(this.steps[this.at], this.scene.names));
    fill(this.counter, `Step ${this.at} of ${this.steps.length - 1}`);
    this.onStep(this.at);
  }

  /** @returns {KeyActions} */
  keys() {
    return {
      ArrowLeft: () => this.show(this.at - 1),
      ArrowRight: () => this.show(this.at + 1),
      Home: () => this.show(0),
      End: () => this.show(Infinity),
      m: () => this.showNextMistake(),
      p: () => this.playOrPause(),
    };
  }

  showNextMistake() {
    const all = this.steps.flatMap(({ mistake, fault }, place) => (mistake || fault ? [place] : []));
    const own = all.filter((place) => this.steps[place].side === this.side);
    const places = own.length > 0 ? own : all;
    this.show(places.find((place) => place > this.at) ?? places[0] ?? this.at);
  }
}
