import assert from 'node:assert/strict';
import test from 'node:test';
import { browse, phone, play, press, report, spills, textOf, textsOf } from './harness.js';

async function openFirstGame(page, name) {
  await page.locator('#standings').getByText(name, { exact: true }).click();
  await page.locator('dialog a[href*="against"]').first().click();
  await page.waitForSelector('.stage');
}

const games = {
  othello: { bots: ['builtin:random', { name: 'twin', path: 'builtin:random' }] },
  tiles: { repeat: 2, bots: ['builtin:random'] },
  trails: { tables: 2, bots: ['builtin:random', 'builtin:cautious', 'builtin:hugger'] },
};

for (const [game, config] of Object.entries(games)) {
  test(`${game}: the standings lead to a game, whose picture follows its steps and fits a phone`, async () => {
    const { standings } = play(game, { game, ...config });
    await browse(report(game), async (page) => {
      if (game !== 'othello') {
        const points = standings[0].points.toLocaleString('en-US', { maximumFractionDigits: 2 });
        assert.ok((await textsOf(page, '#standings tbody tr:first-child td')).some((cell) => cell.includes(points)));
      }
      await openFirstGame(page, 'random');
      const start = await page.locator('.stage').innerHTML();
      await press(page, 'End');
      assert.notEqual(await page.locator('.stage').innerHTML(), start);
      assert.match(await textOf(page, '.caption'), game === 'othello' ? /won|tie/ : /random scored \d/);
      assert.equal(await spills(page, '.stage'), false);
    }, phone);
  });
}
