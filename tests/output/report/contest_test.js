import assert from 'node:assert/strict';
import test from 'node:test';
import {
  arena,
  browse,
  builtin,
  inFolder,
  phone,
  play,
  report,
  runShown,
  spills,
  textOf,
  textsOf,
  write,
} from './harness.js';

const field = ['modest', 'random', 'random', 'random', 'perfect'].map((bot, place) =>
  builtin(`seed ${place + 1}`, bot),
);

test('a bracket is revealed round by round, and keeps its secrets until then', async () => {
  play('cup', { game: 'cakes', format: 'knockout', bots: field });
  await browse(
    report('cup'),
    async (page) => {
      assert.deepEqual(await textsOf(page, '.bracket h3'), ['Quarter-finals', 'Semi-finals', 'Final']);
      await page.getByRole('button', { name: 'Reveal round by round' }).click();
      assert.ok(await page.locator('#standings').isHidden());
      assert.equal(await page.locator('.winner, .champion, .bout b').count(), 0);
      assert.deepEqual(await textsOf(page, '.bracket h3'), ['Quarter-finals']);
      await page.getByRole('button', { name: 'Reveal: Quarter-finals' }).click();
      await page.reload();
      assert.match((await textsOf(page, '.winner')).join(), /^5seed 5✓ [\d.]+$/);

      await page.getByRole('link', { name: 'Games' }).click();
      await page.locator('dialog').waitFor();
      await page.reload();
      assert.equal(await page.locator('.champion').count(), 0, 'a game keeps the later rounds hidden');
      assert.match(runShown(await textOf(page, 'dialog .command code'), 'cup'), /seed 4 against seed 5/);
      await page.getByRole('button', { name: 'Close' }).click();
      for (const round of ['Semi-finals', 'Final'])
        await page.getByRole('button', { name: `Reveal: ${round}` }).click();
      assert.equal(await textOf(page, '.champion'), 'seed 5 wins.');
      assert.ok(!(await spills(page, 'html')) && !(await spills(page, '.bracket')));
      await page.goBack();
      await page.locator('.champion').waitFor({ state: 'detached' });
    },
    phone,
  );
});

test('a Swiss shows byes and rematches, each with its own games', async () => {
  const { standings } = play('swiss', { game: 'cakes', format: 'swiss', swiss_rounds: 6, bots: field.slice(2) });
  await browse(report('swiss'), async (page) => {
    const [, , score, tieBreak] = await textsOf(page, '#standings tbody td');
    assert.deepEqual(
      [score, tieBreak].map((text) => Number(text.replace(',', ''))),
      [standings[0].score, standings[0].tie_break],
    );
    await page.locator('#standings .name').first().click();
    await page.locator('dialog tbody a').last().waitFor();
    assert.match(await textOf(page, 'dialog .figures'), /with 80 for byes/);
    const round = await textOf(page, 'dialog tbody tr:last-child td');
    await page.locator('dialog tbody a').last().click();
    const id = Number((await textOf(page, 'dialog .command code')).split(' ').at(-1));
    assert.equal((Math.floor((id - 1) / 80) % 100) + 1, Number(round));
    await page.getByRole('link', { name: /^Round \d$/ }).click();
    await page.getByRole('link', { name: `Round ${round}` }).waitFor();
  });
});

test("a league's pages show movement, and a student their broken upload and first mistake", async () => {
  const bot = (move) =>
    `class Player:\n  def firstmove(self, cakes): return True\n  def move(self, cakes, last): return ${move}\n`;
  write('league.yaml', { game: 'cakes', bots: [{ submissions: 'uploads' }, 'builtin:perfect'] });
  write('uploads/ada.py', bot('0'));
  write('uploads/bob.py', bot('2 if last == 1 else 1'));
  write('uploads/cy.py', bot('2 if last == 1 else 1 if cakes != 9 else 0'));
  arena('league', 'league.yaml', '--out', 'league');
  write('uploads/ada.py', bot('2 if last == 1 else 1'));
  write('uploads/bob.py', '<b>typo');
  arena('league', 'league.yaml', '--out', 'league');

  await browse(
    { file: inFolder('league/public/index.html') },
    async (page) => {
      assert.deepEqual((await textsOf(page, '#standings tbody td:nth-child(5)')).sort(), ['=', '=', '▲ 2', '▼ 1']);
      assert.ok(!(await spills(page, '#standings .scroller')));
      await page.locator('#standings tr', { hasText: '▲' }).getByRole('link').click();
      await page.locator('.history').waitFor();
      assert.deepEqual(await textsOf(page, '.history tbody tr'), ['222', '141']);
    },
    phone,
  );
  await browse(
    { file: inFolder('league/private/bob.html') },
    async (page) => {
      assert.match(await textOf(page, '#you'), /version 2, does not work, so version 1 plays on.*<b>typo/s);
      await page.getByRole('link', { name: 'See the first mistake' }).click();
      const mistake = (await textOf(page, '.game .caption .mistake')).replace('! Mistake. ', '');
      write('uploads/bob.py', bot('2 if last == 1 else 1'));
      assert.ok(runShown(await textOf(page, 'dialog .command code'), 'uploads').includes(mistake));
      assert.ok(!(await spills(page, 'dialog')) && !(await spills(page, 'html')));
    },
    phone,
  );
});

test('a ladder is ranked by rating, with a benchmark in its place', async () => {
  const bots = [{ ...builtin('Staff', 'modest'), benchmark: true }, ...field.slice(1)];
  const { standings } = play('ladder', { title: '<Cup>', game: 'cakes', format: 'ladder', bots });
  await browse(
    report('ladder'),
    async (page) => {
      assert.equal(await textOf(page, 'h1'), '<Cup>');
      assert.deepEqual(
        await textsOf(page, '#standings tbody td:first-child'),
        standings.map(({ rank }) => String(rank ?? '–')),
      );
      assert.equal(await textOf(page, '#standings tbody td:nth-child(4)'), String(Math.round(standings[0].rating)));
      assert.ok(!(await spills(page, '#standings .scroller')));
      await page.getByRole('link', { name: 'Staff' }).first().click();
      assert.match(await textOf(page, 'dialog .figures'), /a benchmark has no rank/);
      await page.locator('dialog tbody a', { hasText: 'seed 5' }).click();
      assert.match(runShown(await textOf(page, 'dialog .command code'), 'ladder'), /Staff against seed 5/);
    },
    phone,
  );
});

test("a knockout's play-offs are named, and have their own games", async () => {
  const twins = [builtin('one', 'perfect'), builtin('two', 'perfect')];
  play('level', { game: 'cakes', format: 'knockout', rules: { cakes: 30 }, bots: twins });
  await browse(report('level'), async (page) => {
    assert.match(await textOf(page, '.bout'), /After 10 play-offs\. Level/);
    await page.getByRole('link', { name: 'Games' }).click();
    await page.getByRole('link', { name: 'Round 1, play-off 2' }).click();
    await page.getByRole('link', { name: 'Round 1', exact: true }).waitFor();
    assert.match(await textOf(page, 'dialog .command code'), / 5$/);
  });
});
