import assert from 'node:assert/strict';
import test from 'node:test';
import { arena, browse, builtin, cell, play, press, report, textOf, write } from './harness.js';

const tenMegabytes = 10_000_000;

function playPlans(name, count, more) {
  const rows = Array.from({ length: count }, (_, place) => {
    const soldiers = [place % 29, place % 23, place % 19, place % 17];
    return [...soldiers, 100 - soldiers.reduce((sum, number) => sum + number)].join();
  });
  write(`${name}.csv`, `Castle 1,Castle 2,Castle 3,Castle 4,Castle 5\n${rows.join('\n')}\n`);
  return play(name, { game: 'castles', rules: { castles: 5 }, bots: [{ plans: `${name}.csv` }], ...more });
}

test('all games of 1,349 plans can be opened', async () => {
  const { standings } = playPlans('riddler', 1349);
  const made = report('riddler');
  assert.ok(made.bytes < tenMegabytes);
  await browse(made, async (page) => {
    assert.doesNotMatch(await textOf(page, 'main'), /left out/);
    const [best, worst] = [standings[0].name, standings.at(-1).name];
    await page.getByLabel('Find a row').fill(worst);
    await cell(page, worst, best).click();
    await press(page, 'End');
    assert.equal(await textOf(page, '.caption'), `${best} won.`);
    await press(page, 'Escape');
    await page.getByRole('button', { name: 'Show more' }).click();
    assert.equal(await page.locator('#standings tbody tr').count(), 275);
  });
});

test('a larger field is cut, and ids past 2^53 are exact', async () => {
  playPlans('huge', 20_000, { repeat: 99_999_999, gauntlet: ['huge.csv:20001'] });
  const made = report('huge');
  assert.ok(made.bytes < tenMegabytes);
  await browse(made, async (page) => {
    assert.match(await textOf(page, 'main'), /lists 5,000 of the 20,000 entrants.*arena replay \S*huge GAME_ID/);
    await page.locator('.heat [aria-disabled=false]').first().click();
    const id = (await textOf(page, 'dialog .command:last-child code')).split(' ').at(-1);
    assert.ok(BigInt(id) > 2n ** 53n);
    assert.equal(BigInt(id) % 99_999_999n, 1n);
  });
});

test('games that do not fit are left out evenly, with their command', async () => {
  const bots = Array.from({ length: 6 }, (_, place) => builtin(`bot ${place}`, 'random'));
  play('long', { game: 'castles', repeat: 12, rules: { castles: 40, soldiers: 400, rounds: 100 }, bots });
  const made = report('long');
  assert.ok(made.bytes > tenMegabytes / 2 && made.bytes < tenMegabytes, String(made.bytes));
  const held = made.data.run.grid.pairings.map((pairing) => pairing[6].length / 2);
  assert.ok(Math.max(...held) - Math.min(...held) <= 1, held.join());
  await browse(made, async (page) => {
    assert.match(await textOf(page, '#head-to-head'), /holds the moves of \d+ of the 180 games/);
    await cell(page, 'bot 0', 'bot 1').click();
    await page.locator('.chips .left-out').first().click();
    const winner = /bot \d won\.|A tie\./.exec(await textOf(page, '.caption'))[0];
    assert.ok(arena(...(await textOf(page, 'dialog .command code')).split(' ').slice(1)).includes(winner));
  });
});

test('a giant pile is left out, and its result is not', async () => {
  play('giant', { game: 'cakes', rules: { cakes: 30_000 }, bots: ['builtin:perfect', 'builtin:modest'] });
  const made = report('giant');
  assert.ok(made.bytes < tenMegabytes / 50);
  await browse(made, async (page) => {
    await cell(page, 'perfect', 'modest').click();
    await press(page, 'ArrowRight', 'ArrowDown');
    assert.match(await textOf(page, 'dialog'), /30,000 cakes.*perfect won.*leaves the moves.*arena replay \S*giant 2/);
  });
});
