/** @type {(book: Book, place: number) => Story} */
function storyAt(book, place) {
  const [opening, result, ...steps] = book.stories[place].split(',').map(Number);
  return { opening: book.openings[opening], result, steps: steps.map((step) => book.steps[step]) };
}

/**
 * The command for a game; an anonymous page has none.
 * @type {(run: Run, rows: number[], index: number) => string | undefined}
 */
function replayCommand(run, rows, index) {
  if (run.folder === undefined) return undefined;
  // As tournament/formats/round_robin.cpp numbers them. An id may be past what a Number holds exactly.
  const [earlier, later] = rows
    .map((row) => run.entrants[row].id ?? 0)
    .sort((a, b) => a - b)
    .map(BigInt);
  const pairing = (later * (later - 1n)) / 2n + earlier;
  return `arena replay ${run.folder} ${pairing * BigInt(run.gamesPerPairing) + BigInt(index) + 1n}`;
}

/** Looks up what happened between two entrants. */
class Meetings {
  /** @param {Run} run @param {Grid} grid @param {Book} book */
  constructor(run, grid, book) {
    this.run = run;
    this.grid = grid;
    this.book = book;
    this.places = new Int32Array(run.entrants.length);
    grid.members.forEach((row, place) => (this.places[row] = place));
    this.stored = new Map(grid.pairings.map((pairing) => [this.key(pairing[0], pairing[1]), pairing]));
  }

  /** @param {number} one @param {number} another */
  key(one, another) {
    const later = this.places[Math.max(one, another)];
    return (later * (later - 1)) / 2 + this.places[Math.min(one, another)];
  }

  /**
   * The share of their points that `one` took, or NaN if they did not meet.
   * @param {number} one
   * @param {number} another
   */
  share(one, another) {
    if (one === another) return NaN;
    const key = this.key(one, another);
    const duel = this.grid.duels[key] ?? '.';
    if (duel === '2') return 0.5;
    if (duel !== '.') return (duel === '0') === one < another ? 1 : 0;
    const stored = this.stored.get(key);
    return stored ? (stored[stored[0] === one ? 2 : 3] + stored[4] / 2) / this.run.gamesPerPairing : NaN;
  }

  /** @param {number} one @param {number} another @returns {Meeting | undefined} */
  between(one, another) {
    const share = this.share(one, another);
    if (Number.isNaN(share)) return undefined;
    const stored = this.stored.get(this.key(one, another));
    if (!stored) return this.duel([one, another], share === 0.5 ? 2 : 1 - share);
    const [first, second, firstWins, secondWins, ties, results, stories] = stored;
    const places = new Map();
    for (let at = 0; at < stories.length; at += 2) places.set(stories[at], stories[at + 1]);
    return {
      rows: [first, second],
      tallies: [firstWins, secondWins].map((wins) => this.tally(wins, ties)),
      results,
      story: (index) => (places.has(index) ? storyAt(this.book, places.get(index)) : undefined),
    };
  }

  /** @param {number} wins @param {number} ties */
  tally(wins, ties) {
    return { wins, ties, losses: this.run.gamesPerPairing - wins - ties };
  }

  /**
   * Two plans always answer alike, so their game needs no record.
   * @param {number[]} rows
   * @param {number} result
   */
  duel(rows, result) {
    const games = this.run.gamesPerPairing;
    const steps = rows.map((row, side) => {
      const answer = this.run.entrants[row].plan ?? [];
      return { side, answer, text: `always plays ${answer.join(' ')}.` };
    });
    return {
      rows,
      tallies: [0, 1].map((side) => this.tally(result === side ? games : 0, result === 2 ? games : 0)),
      results: String(result).repeat(Math.min(games, 100)),
      story: () => ({ opening: { text: 'Two fixed plans.' }, steps, result }),
    };
  }
}
