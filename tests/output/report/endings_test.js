import assert from 'node:assert/strict';
import test from 'node:test';
import { browse, builtin, cell, play, press, report, runShown, textOf, textsOf, write } from './harness.js';

const connectBot = (move) => `class Player:\n  def move(self, p): return ${move}\n`;

test('Connect Four plays by itself, and ends on the winning line, with coordinates and mistakes', async () => {
  write('left.py', connectBot('p.moves()[0]'));
  write('right.py', connectBot('p.moves()[-1]'));
  play('four', { game: 'connect', bots: ['left.py', 'right.py'] });
  await browse(report('four'), async (page) => {
    await cell(page, 'left', 'right').click();
    await page.clock.install();
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await page.clock.runFor(10_000);
    assert.equal(await textOf(page, '.caption'), 'left won. It has 4 in a line, from column 1, row 4 to column 1, row 1.');
    assert.deepEqual(await textsOf(page, '.board .decisive'), ['A', 'A', 'A', 'A']);
    assert.equal((await textsOf(page, '.board th')).join(''), '6543211234567');
    await press(page, 'Home', 'm');
    assert.match(await textOf(page, '.caption'), /That let the opponent win at once/);
    assert.match(await textOf(page, 'dialog'), /Mistakes were looked for \d+ moves ahead/);
  });
});

test('the dilemma has a column for each round, with points, accidents and totals', async () => {
  const bots = [builtin('kind', 'tit_for_tat'), builtin('other', 'tit_for_tat')];
  play('noisy', { game: 'dilemma', rules: { rounds: 12, noise: 40 }, bots });
  await browse(report('noisy'), async (page) => {
    await cell(page, 'kind', 'other').click();
    assert.doesNotMatch(await textOf(page, '.caption'), /began/);
    await press(page, 'End');
    assert.equal((await textsOf(page, '.stage thead th')).join(' '), 'Round 1 2 3 4 5 6 7 8 9 10 11 12 Total');
    const totals = await textsOf(page, '.stage tbody td:last-child');
    for (const total of totals) assert.ok((await textOf(page, '.caption')).includes(`scored ${total}`));
    assert.ok((await page.locator('.stage .bad').count()) > 0);
  });
});

test("a fault's link opens at the fault, and its command works in the student's folder", async () => {
  write('class/late.py', connectBot("p.moves()[0] if p.cells.count('.') > 38 else 1 / 0"));
  write('laptop/late.py', connectBot("p.moves()[0] if p.cells.count('.') > 38 else 1 / 0"));
  play('faulty', { game: 'connect', bots: ['class/late.py', 'builtin:random'] });
  await browse(report('faulty'), async (page) => {
    assert.match(runShown(await textOf(page, '#faults .command code'), 'laptop'), /ZeroDivisionError/);
    await page.getByRole('button', { name: 'Watch the game' }).click();
    assert.match(await textOf(page, '.caption'), /ZeroDivisionError/);
  });
});

test("a fixed plan's sheet shows it, and its battles open on their result", async () => {
  const bots = [{ name: 'Top', allocations: [0, 0, 9] }, { name: 'Low', allocations: [3, 6, 0] }];
  play('plans', { game: 'castles', rules: { values: [1, 2, 5], soldiers: 9 }, bots });
  await browse(report('plans'), async (page) => {
    await page.locator('#standings').getByRole('link', { name: 'Low' }).click();
    await page.getByText('Its plan: 3 6 0').waitFor();
    await page.locator('dialog tbody a').click();
    await page.locator('.armies').waitFor();
    assert.doesNotMatch(await textOf(page, '.armies'), /\?/);
  });
});
