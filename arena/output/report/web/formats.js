const numberFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });
const pointsFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

/** @param {number | bigint} number */
function grouped(number) {
  return numberFormat.format(number);
}

/** @type {(number: number, noun: string) => string} */
function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** Only all is 100, and only none is 0. @param {number} share */
function percent(share) {
  return share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(100 * share))) : 100 * share;
}

/** @param {number} nanoseconds */
function duration(nanoseconds) {
  const power = Math.min(3, Math.max(0, Math.floor(Math.log10(nanoseconds) / 3)));
  return `${grouped(nanoseconds / 1000 ** power)} ${['ns', 'µs', 'ms', 's'][power]}`;
}

/** @param {Tally & {byePoints?: number}} tally */
function scoreOf({ wins, ties, byePoints }) {
  return wins + ties / 2 + (byePoints ?? 0);
}

/** @param {Entrant} entrant */
function rankOf({ rank }) {
  return rank === null ? '–' : grouped(rank);
}

/** @param {Tally} tally */
function gamesOf({ wins, losses, ties }) {
  return wins + losses + ties;
}

/** @param {Tally} tally */
function shareOf(tally) {
  return (tally.wins + tally.ties / 2) / (gamesOf(tally) || 1);
}

/** @param {Tally} tally */
function recordOf({ wins, losses, ties }) {
  return `${wins}-${losses}-${ties}`;
}

/** @type {(text: string, names: string[]) => string} */
function withNames(text, names) {
  return text.replace(/[\uE000-\uE007]/g, (slot) => names[slot.charCodeAt(0) - 0xe000]);
}

/** A digit, or scores such as "3;0!;1.5;". @param {string} code @returns {Ending} */
function endingOf(code) {
  if (!code.endsWith(';')) return Number(code) % 4;
  const sides = code.split(';').slice(0, -1);
  return sides.map((side) => ({ score: parseFloat(side), faulted: side.endsWith('!') }));
}

/** The sides that have the highest score. @param {Ending} result @returns {number[]} */
function leadersIn(result) {
  if (typeof result === 'number') return [[0], [1], [0, 1], []][result];
  const best = Math.max(...result.filter(({ faulted }) => !faulted).map(({ score }) => score));
  return result.flatMap(({ score, faulted }, side) => (score === best && !faulted ? [side] : []));
}

/** @type {(run: Pick<Run, 'rankBy'>, result: Ending, names: string[]) => string} */
function verdict({ rankBy }, result, names) {
  if (rankBy === 'points' && typeof result !== 'number') {
    return `${result.map(({ score }, side) => `${names[side]} scored ${pointsOf(score)}`).join(', ')}.`;
  }
  const leaders = leadersIn(result).map((side) => names[side]);
  if (leaders.length === 0) return names.length === 2 ? 'Both faulted, so both lost.' : 'All faulted, so all lost.';
  if (leaders.length === 1) return `${leaders[0]} won.`;
  return leaders.length === names.length ? 'A tie.' : `A tie between ${leaders.join(' and ')}.`;
}

/** @param {number | undefined} points */
function pointsOf(points) {
  return points === undefined ? '' : pointsFormat.format(points);
}

/** Long names often differ only at one end. @param {string} name */
function withoutMiddle(name) {
  const letters = [...name];
  return letters.length <= 30 ? name : `${letters.slice(0, 17).join('')}…${letters.slice(-12).join('')}`;
}

/** Letters that Unicode does not take apart. @type {Record<string, string | undefined>} */
const plainLetters = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ς: 'σ' };

/** For a search that minds neither case, accents, apostrophes nor the kind of a dash. @param {string} text */
function folded(text) {
  return text
    .replace(/['`´ʻʼ‘’]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[\p{Pd}\p{Zs}]+/gu, ' ')
    .replace(/\P{ASCII}/gu, (letter) => plainLetters[letter] ?? letter);
}

/** @type {(value: number, least: number, most: number) => number} */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
