// From dark for a loss to light for a win: lightness alone carries the value.
const heatStops = [[38, 34, 94], [44, 86, 140], [58, 150, 150], [140, 205, 130], [250, 232, 110]];

/** Red, green and blue for each whole percentage. */
const heatColours = Array.from({ length: 101 }, (_, hundredths) => {
  const stop = Math.min(3, Math.floor(hundredths / 25));
  const beyond = hundredths / 25 - stop;
  return heatStops[stop].map((from, channel) => Math.round(from + (heatStops[stop + 1][channel] - from) * beyond));
});

/** @type {(target: HTMLElement, share: number) => HTMLElement} */
function heated(target, share) {
  target.style.background = `rgb(${heatColours[percent(share)].join(' ')})`;
  target.style.color = share < 0.42 ? '#fff' : '#000';
  return target;
}

/** The whole grid at one pixel a pairing. @type {(meetings: Meetings, axes: number[][]) => HTMLCanvasElement} */
function heatOverview(meetings, axes) {
  const [rows, columns] = axes.map((axis) => {
    const count = Math.min(axis.length, 400);
    return Array.from({ length: count }, (_, place) => axis[Math.floor((place * axis.length) / count)]);
  });
  const image = new ImageData(columns.length, rows.length);
  rows.forEach((row, y) => columns.forEach((column, x) => {
    const share = meetings.share(row, column);
    if (Number.isNaN(share)) return;
    image.data.set(heatColours[percent(share)], 4 * (y * columns.length + x));
    image.data[4 * (y * columns.length + x) + 3] = 255;
  }));
  const canvas = element('canvas', { width: columns.length, height: rows.length, role: 'img', 'aria-label': 'The whole field' });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/** A window on the grid, which follows a cursor. Each pair of numbers is a row, then a column. */
class HeatMap {
  /** @param {Meetings} meetings @param {number[][]} axes */
  constructor(meetings, axes) {
    this.meetings = meetings;
    this.axes = axes;
    this.cursor = [0, axes[0][0] === axes[1][0] ? 1 : 0];
    this.corner = [0, 0];
    this.size = [0, 0];
    this.table = element('table', { class: 'heat' });
    this.table.addEventListener('keydown', (event) => this.press(event));
    this.frame = element('span', { class: 'frame' });
    const canvas = heatOverview(meetings, axes);
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const shares = [offsetY / canvas.clientHeight, offsetX / canvas.clientWidth];
      this.centre(shares.map((share, axis) => Math.floor(share * axes[axis].length)));
    });
    this.finders = ['Find a row', 'Find a column'].map((label, axis) => this.finder(label, axis));
    this.navigator = element('div', { class: 'navigator' },
      element('div', { class: 'overview' }, canvas, this.frame), this.finders);
    addEventListener('resize', () => this.fit());
    this.fit();
  }

  /** @param {string} label @param {number} axis */
  finder(label, axis) {
    const input = element('input', { type: 'search', placeholder: label, 'aria-label': label });
    input.addEventListener('input', () => {
      const wanted = folded(input.value.trim());
      const names = this.axes[axis].map((row) => folded(this.meetings.run.entrants[row].name));
      const place = names.includes(wanted) ? names.indexOf(wanted) : names.findIndex((name) => name.includes(wanted));
      if (place >= 0) this.centre(axis === 0 ? [place, this.cursor[1]] : [this.cursor[0], place]);
    });
    return input;
  }

  fit() {
    const rems = Math.min(72, innerWidth / parseFloat(getComputedStyle(document.documentElement).fontSize));
    const columns = Math.max(3, Math.floor((rems - (rems < 45 ? 10 : 33)) / 2.4));
    // A small field is shown whole, even if it must scroll sideways.
    const size = this.axes.map(({ length }, axis) => (length <= 12 ? length : Math.min(length, axis === 0 ? 16 : columns)));
    if (size.every((length, axis) => length === this.size[axis])) return;
    this.size = size;
    this.navigator.hidden = size.every((length, axis) => length === this.axes[axis].length);
    this.moveTo(this.cursor);
  }

  /** @param {number[]} cursor */
  centre(cursor) {
    this.corner = cursor.map((place, axis) => place - Math.floor(this.size[axis] / 2));
    this.moveTo(cursor);
  }

  /** @param {number[]} cursor */
  moveTo(cursor) {
    this.axes.forEach(({ length }, axis) => {
      const place = (this.cursor[axis] = clamp(cursor[axis], 0, length - 1));
      this.corner[axis] = clamp(clamp(this.corner[axis], place - this.size[axis] + 1, place), 0, length - this.size[axis]);
    });
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number[] | undefined>} */
    const moves = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [-this.size[0], 0], PageDown: [this.size[0], 0], Home: [0, -Infinity], End: [0, Infinity],
    };
    const move = moves[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.moveTo(this.cursor.map((place, axis) => place + move[axis]));
    this.focus();
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.table.querySelector('[tabindex="0"]'))?.focus();
  }

  /** @param {number[]} at */
  cell(at) {
    const { run } = this.meetings;
    const [one, another] = at.map((place, axis) => this.axes[axis][place]);
    const meeting = this.meetings.between(one, another);
    const tally = meeting?.tallies[meeting.rows.indexOf(one)];
    const label = `${run.entrants[one].name} against ${run.entrants[another].name}: ${tally ? recordOf(tally) : 'no games'}`;
    const open = () => {
      this.moveTo(at);
      this.focus();
      if (meeting) openMeeting(run, meeting);
    };
    const made = button(tally ? String(percent(shareOf(tally))) : '·', open, {
      title: label,
      'aria-label': label,
      'aria-disabled': String(!tally),
      tabindex: at[0] === this.cursor[0] && at[1] === this.cursor[1] ? 0 : -1,
    });
    return element('td', {}, tally ? heated(made, shareOf(tally)) : made);
  }

  draw() {
    const [rows, columns] = this.size.map((length, axis) => Array.from({ length }, (_, step) => this.corner[axis] + step));
    const heading = (/** @type {number} */ axis, /** @type {number} */ place) => {
      const { name } = this.meetings.run.entrants[this.axes[axis][place]];
      const attributes = { scope: axis ? 'col' : 'row', title: name, class: place === this.cursor[axis] ? 'current' : undefined };
      return element('th', attributes, element('bdi', {}, name));
    };
    fill(this.table,
      element('thead', {}, element('tr', {}, element('td', {}), columns.map((column) => heading(1, column)))),
      element('tbody', {}, rows.map((row) =>
        element('tr', {}, heading(0, row), columns.map((column) => this.cell([row, column]))))));
    const along = (/** @type {number} */ places, /** @type {number} */ axis) => `${(100 * places) / this.axes[axis].length}%`;
    [this.frame.style.top, this.frame.style.left] = this.corner.map(along);
    [this.frame.style.height, this.frame.style.width] = this.size.map(along);
  }
}

/** @type {(run: Run, grid: Grid) => HTMLElement[]} */
function omissionNotes(run, grid) {
  const stored = grid.pairings.length * run.gamesPerPairing;
  const held = grid.pairings.reduce((sum, pairing) => sum + pairing[6].length / 2, 0);
  const omissions = [];
  if (grid.members.length < run.entrantCount) {
    omissions.push(`The map covers ${grouped(grid.members.length)} of the ${grouped(run.entrantCount)} entrants.`);
  }
  if (held < stored) {
    omissions.push(`To stay small, this page holds the moves of ${grouped(held)} of the ${grouped(stored)} games that bots played in the map.`);
  }
  if (omissions.length === 0) return [];
  return [note(omissions.join(' ')), commandLine('Any game that is left out:', `arena replay ${run.folder ?? 'DIR'} GAME_ID`)];
}

/** @param {Run} run */
function headToHeadSection(run) {
  const { grid, book } = run;
  if (!grid || !book) {
    return section('head-to-head', 'Head to head',
      note(`This anonymous page leaves the games out. ${run.whyNoGames} \`arena replay DIR GAME_ID\` shows any of them.`));
  }
  const axes = [true, false].map((wanted) =>
    grid.members.filter((row) => !run.gauntlet || Boolean(run.entrants[row].challenger) === wanted));
  if (axes.some(({ length }) => length === 0)) return null;
  const map = new HeatMap(new Meetings(run, grid, book), axes);
  const legend = [0, 0.25, 0.5, 0.75, 1].map((share) => heated(element('span', {}, String(percent(share))), share));
  return section('head-to-head', 'Head to head',
    element('p', { class: 'note' }, element('span', { class: 'legend', 'aria-hidden': 'true' }, legend),
      'The percentage of the points that the row took from the column. Choose a cell to see its games.'),
    element('div', { class: 'heat-layout' }, element('div', { class: 'scroller' }, map.table), map.navigator),
    omissionNotes(run, grid));
}
