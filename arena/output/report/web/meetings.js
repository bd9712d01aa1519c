/** @type {(book: Book, place: number) => Story} */
function storyAt(book, place) {
  const entries = book.stories[place].split(',');
  const [opening, result, cut] = [Number(entries[0]), endingOf(entries[1]), Number(entries[2])];
  const steps = entries.slice(3).map((entry) => {
    const [step, milliseconds] = entry.split(':').map(Number);
    return milliseconds ? { ...book.steps[step], time: milliseconds * 1e6 } : book.steps[step];
  });
  return { opening: book.openings[opening], result, cut, steps };
}

/**
 * The command for a game; an anonymous page has none.
 * @type {(run: Run, meeting: Meeting, index: number) => string | undefined}
 */
function replayCommand(run, { rows, round }, index) {
  if (run.folder === undefined) return undefined;
  // As docs/reference/runs.md numbers them. An id may be past what a Number holds exactly.
  const [earlier, later = earlier] = rows
    .map((row) => run.entrants[row].id ?? 0)
    .sort((a, b) => a - b)
    .map(BigInt);
  const pair = (later * (later - 1n)) / 2n + earlier;
  const table = run.players === 1 ? earlier : BigInt(round);
  const inRounds = ['swiss', 'knockout', 'ladder'].includes(run.format);
  const pairing = run.format === 'tables' ? table : inRounds ? pair * 100n + BigInt(round) : pair;
  return `arena replay ${run.folder} ${pairing * BigInt(run.gamesPerPairing) + BigInt(index) + 1n}`;
}

/** A knockout's play-offs have the numbers after that of their round. @param {Meeting} meeting */
function roundOf({ round, playOff }) {
  return playOff ? `${round - playOff + 1}, play-off ${playOff}` : String(round + 1);
}

/** Whom an address names beside the bot: another at its table, or else itself. @type {(rows: number[], bot: number) => number} */
function companionOf(rows, bot) {
  return rows.find((row) => row !== bot) ?? bot;
}

/** @param {StoredPairing} pairing */
function rowsOf(pairing) {
  return pairing[9]?.map(({ row }) => row) ?? [pairing[0], pairing[1]];
}

/** Looks up what happened between two entrants. */
class Meetings {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.grid = run.grid ?? { members: [], duels: '', setups: [], pairings: [] };
    this.book = run.book ?? { openings: [], steps: [], stories: [], sight: '' };
    this.places = new Int32Array(run.entrants.length).fill(-1);
    this.grid.members.forEach((row, place) => (this.places[row] = place));
    /** @type {Map<number, StoredPairing[]>} */
    this.stored = new Map();
    for (const pairing of this.grid.pairings) {
      const rows = rowsOf(pairing);
      // Under an entrant's own number are all its pairings.
      const keys = rows.flatMap((one) => rows.map((another) => (one === another ? -2 - one : this.key(one, another))));
      for (const key of new Set(keys)) {
        if (!this.stored.get(key)?.push(pairing)) this.stored.set(key, [pairing]);
      }
    }
  }

  /** One for each pairing of its own. @param {number} bot */
  allOf(bot) {
    if (this.run.format === 'tables') return this.all(bot, bot);
    return this.run.entrants.flatMap((_, opponent) => (opponent === bot ? [] : this.all(bot, opponent)));
  }

  /** Negative unless they are two members of the grid. @param {number} one @param {number} another */
  key(one, another) {
    const [earlier, later] = [this.places[Math.min(one, another)], this.places[Math.max(one, another)]];
    return earlier < 0 || later <= earlier ? -1 : (later * (later - 1)) / 2 + earlier;
  }

  /** That of `one`, over all their meetings. @param {number} one @param {number} another */
  tally(one, another) {
    const key = this.key(one, another);
    const games = this.run.gamesPerPairing;
    const duel = this.grid.duels[key] ?? '.';
    if (duel === '2') return { wins: 0, losses: 0, ties: games };
    if (duel !== '.') return this.tallyOf((duel === '0') === one < another ? games : 0, 0, games);
    const stored = this.stored.get(key);
    if (!stored) return undefined;
    if (this.run.format === 'tables') return this.tallyAtTables(stored, one, another);
    const wins = stored.reduce((sum, pairing) => sum + pairing[pairing[0] === one ? 2 : 3], 0);
    return this.tallyOf(
      wins,
      stored.reduce((sum, pairing) => sum + pairing[4], 0),
      games * stored.length,
    );
  }

  /** From comparing their scores. A tie counts as half a win and half a loss. @type {(stored: StoredPairing[], one: number, another: number) => Tally} */
  tallyAtTables(stored, one, another) {
    const halfPoints = stored.flatMap(({ 9: sides = [] }) =>
      sides.flatMap(({ row, against }) => against.filter((_, rival) => row === one && sides[rival].row === another)),
    );
    const wins = halfPoints.reduce((sum, more) => sum + more / 2, 0);
    return this.tallyOf(wins, 0, halfPoints.length * this.run.gamesPerPairing);
  }

  /** @param {number} wins @param {number} ties @param {number} games */
  tallyOf(wins, ties, games) {
    return { wins, ties, losses: games - wins - ties };
  }

  /** The share of their points that `one` took, or NaN if they did not meet. @param {number} one @param {number} another */
  share(one, another) {
    const tally = this.tally(one, another);
    return tally ? shareOf(tally) : NaN;
  }

  /** @param {number} one @param {number} another @returns {Meeting[]} */
  all(one, another) {
    const stored = this.stored.get(one === another ? -2 - one : this.key(one, another));
    const isKnockout = this.run.format === 'knockout';
    if (stored) return stored.map((pairing, place) => ({ ...this.meetingOf(pairing), playOff: isKnockout ? place : 0 }));
    const share = this.share(one, another);
    if (!Number.isNaN(share)) return [this.duel([one, another], share === 0.5 ? 2 : 1 - share)];
    return this.examples(one, another).map(({ rows, round }) => ({
      rows,
      round,
      tallies: [],
      games: () => this.withExamples([], rows, round),
    }));
  }

  /** @param {number} one @param {number} another */
  examples(one, another) {
    return this.run.faults.flatMap(({ example }) =>
      example?.rows.includes(one) && example.rows.includes(another) ? [example] : [],
    );
  }

  /** The game of each fault's account is held, wherever it lies. @type {(games: ListedGame[], rows: number[], round: number) => ListedGame[]} */
  withExamples(games, rows, round) {
    const byIndex = new Map(games.map((game) => [game.index, game]));
    for (const { index, tokens, ...example } of this.examples(rows[0], companionOf(rows, rows[0]))) {
      const story = storyAt(this.book, example.story);
      if (example.round !== round || byIndex.get(index)?.story) continue;
      byIndex.set(index, { index, story, tokens, setup: '', result: story.result, faulted: true });
    }
    return [...byIndex.values()];
  }

  /** @param {StoredPairing} pairing @returns {Meeting} */
  meetingOf(pairing) {
    const [, , firstWins, secondWins, ties, results, stories, round, tokens, sides] = pairing;
    const rows = rowsOf(pairing);
    const games = () => {
      const names = rows.map((row) => this.run.entrants[row].name);
      const places = new Map();
      for (let at = 0; at < stories.length; at += 2) places.set(stories[at], stories[at + 1]);
      const listed = (sides ? results.trim().split(' ') : [...results]).map((code, index) => ({
        index,
        story: places.has(index) ? storyAt(this.book, places.get(index)) : undefined,
        tokens: tokens[index],
        setup: withNames(this.grid.setups[index % this.grid.setups.length] ?? '', names),
        result: endingOf(code),
        faulted: sides ? code.includes('!') : Number(code) >= 4,
      }));
      return this.withExamples(listed, rows, round);
    };
    const tallies = sides ?? [firstWins, secondWins].map((wins) => this.tallyOf(wins, ties, this.run.gamesPerPairing));
    return { rows, round, tallies, games };
  }

  /**
   * Two plans always answer alike, so their game needs no record.
   * @param {number[]} rows
   * @param {number} result
   * @returns {Meeting}
   */
  duel(rows, result) {
    const count = this.run.gamesPerPairing;
    const steps = rows.map((row, side) => {
      const answer = this.run.entrants[row].plan ?? [];
      return { side, answer, text: `always plays ${answer.join(' ')}.` };
    });
    const story = { opening: { text: 'Two fixed plans.' }, steps, result, cut: 0 };
    return {
      rows,
      round: 0,
      tallies: [0, 1].map((side) => this.tallyOf(result === side ? count : 0, result === 2 ? count : 0, count)),
      games: () =>
        Array.from({ length: Math.min(count, 100) }, (_, index) => ({
          index,
          story,
          setup: '',
          result,
          faulted: false,
        })),
    };
  }
}
