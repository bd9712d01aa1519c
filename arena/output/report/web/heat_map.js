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
    this.extent = element('p', { class: 'note', role: 'status' });
    this.frame = element('span', { class: 'frame' });
    const canvas = heatOverview(meetings, axes);
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const shares = [offsetY / canvas.clientHeight, offsetX / canvas.clientWidth];
      this.centre(shares.map((share, axis) => Math.floor(share * axes[axis].length)));
    });
    this.finders = ['Find a row', 'Find a column'].map((label, axis) => this.finder(label, axis));
    this.navigator = element(
      'div',
      { class: 'navigator' },
      element('div', { class: 'overview' }, canvas, this.frame),
      this.finders,
    );
    addEventListener('resize', () => this.fit());
    this.fit();
  }

  /** @param {string} label @param {number} axis */
  finder(label, axis) {
    const input = element('input', { type: 'search', placeholder: label, 'aria-label': label });
    input.addEventListener('input', () => {
      const wanted = folded(input.value.trim());
      const texts = this.axes[axis].map((row) => folded(searchText(this.meetings.run.entrants[row])));
      const exact = texts.findIndex((text) => text.split('\n').includes(wanted));
      const place = exact >= 0 ? exact : texts.findIndex((text) => text.includes(wanted));
      if (place >= 0) this.centre(axis === 0 ? [place, this.cursor[1]] : [this.cursor[0], place]);
    });
    return input;
  }

  fit() {
    const rems = Math.min(72, innerWidth / parseFloat(getComputedStyle(document.documentElement).fontSize));
    const columns = Math.max(3, Math.floor((rems - (rems < 45 ? 10 : 33)) / 2.4));
    // A small field is shown whole, even if it must scroll sideways.
    const size = this.axes.map(({ length }, axis) =>
      length <= 12 ? length : Math.min(length, axis === 0 ? 16 : columns),
    );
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
      this.corner[axis] = clamp(
        clamp(this.corner[axis], place - this.size[axis] + 1, place),
        0,
        length - this.size[axis],
      );
    });
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number[] | undefined>} */
    const moves = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-this.size[0], 0],
      PageDown: [this.size[0], 0],
      Home: [0, -Infinity],
      End: [0, Infinity],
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
    const tally = this.meetings.tally(one, another);
    const label = `${run.entrants[one].name} against ${run.entrants[another].name}: ${tally ? recordOf(tally) : 'no games'}`;
    const open = () => {
      this.moveTo(at);
      this.focus();
      if (tally) goTo(addressOf(run, { bot: one, against: another }));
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
    const [rows, columns] = this.size.map((length, axis) =>
      Array.from({ length }, (_, step) => this.corner[axis] + step),
    );
    const heading = (/** @type {number} */ axis, /** @type {number} */ place) => {
      const { name } = this.meetings.run.entrants[this.axes[axis][place]];
      const attributes = {
        scope: axis ? 'col' : 'row',
        title: name,
        class: place === this.cursor[axis] ? 'current' : undefined,
      };
      return element('th', attributes, element('bdi', {}, withoutMiddle(name)));
    };
    const top = columns.map((column) => heading(1, column));
    const body = rows.map((row) => tableRow(heading(0, row), ...columns.map((column) => this.cell([row, column]))));
    fill(this.table, element('thead', {}, tableRow(element('td', {}), top)), element('tbody', {}, body));
    const [rowsShown, columnsShown] = this.axes.map(
      ({ length }, axis) =>
        `${grouped(this.corner[axis] + 1)} to ${grouped(this.corner[axis] + this.size[axis])} of ${grouped(length)}`,
    );
    fill(
      this.extent,
      !this.navigator.hidden && `This is part of the map: rows ${rowsShown}, and columns ${columnsShown}.`,
    );
    const along = (/** @type {number} */ places, /** @type {number} */ axis) =>
      `${(100 * places) / this.axes[axis].length}%`;
    [this.frame.style.top, this.frame.style.left] = this.corner.map(along);
    [this.frame.style.height, this.frame.style.width] = this.size.map(along);
  }
}
