import assert from 'node:assert/strict';
import test from 'node:test';
import {
  arena,
  browse,
  builtin,
  inFolder,
  phone,
  play,
  press,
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
      await page.getByRole('button', { name: 'Show everything' }).click();
      await page.locator('#standings').waitFor();
      assert.deepEqual(await textsOf(page, '.bracket h3'), ['Quarter-finals', 'Semi-finals', 'Final']);
    },
    phone,
  );
});

test('a reveal fits a projector, follows a clicker, and its numbers do not tell the winner', async () => {
  const bots = Array.from({ length: 16 }, (_, place) => builtin(`bot ${place}`, place === 9 ? 'perfect' : 'random'));
  const winners = [1, 2, 3, 4, 5].map((seed) => {
    play(`wide${seed}`, { game: 'cakes', format: 'knockout', rules: { cakes: [30, 31, 32] }, seed, bots });
    return report(`wide${seed}`, '--anonymize').data.run.entrants[0].name;
  });
  assert.notDeepEqual([...new Set(winners)], ['Bot 1']);
  const projector = { viewport: { width: 1280, height: 720 } };
  await browse(report('wide1'), async (page) => {
    await page.getByRole('button', { name: /^Reveal/ }).dblclick();
    assert.match(page.url(), /#reveal=1$/);
    await press(page, 'PageDown', 'PageDown', 'PageUp', 'PageDown');
    await page.getByRole('button', { name: 'Reveal: Final' }).waitFor();
    assert.equal(await page.locator('.champion').count(), 0);
    await press(page, 'PageDown');
    assert.equal(await textOf(page, '.champion'), 'bot 9 wins.');
    await page.waitForFunction('document.documentElement.scrollHeight <= innerHeight');
    assert.ok(!(await spills(page, '.bracket')));
  }, projector);
});

test("a Swiss's page has all that each rank is worked out from", async () => {
  const bots = [...field, builtin('six', 'random'), builtin('seven', 'random')];
  const { standings } = play('seven', { game: 'cakes', format: 'swiss', seed: 22, rules: { cakes: [5, 6, 7] }, bots });
  await browse(report('seven'), async (page) => {
    assert.deepEqual(await textsOf(page, '#rounds summary'), ['Round 1', 'Round 2', 'Round 3', 'Round 4']);
    assert.equal(await page.locator('#rounds .bout', { hasText: 'bye' }).count(), 4);
    assert.match(await textOf(page, 'aside'), /A bye .* adds the entrant's own score to its tie-break/);
    assert.ok((await textsOf(page, '#standings th')).includes('Byes'));
    const { name, score, tie_break: tieBreak } = standings.find(({ byes }) => byes === 1);
    await page.locator('#standings').getByRole('link', { name }).click();
    await page.locator('dialog tbody a').last().waitFor();
    const column = (await textsOf(page, 'dialog thead th')).indexOf('Their score');
    const theirs = await textsOf(page, `dialog tbody td:nth-child(${column + 1})`);
    assert.equal(theirs.reduce((sum, text) => sum + Number(text), score), tieBreak);
  });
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
      await page.locator('dialog').getByText('In a folder with version 1 of your bot, which played').waitFor();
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
    await press(page, 'PageDown');
    await page.locator('.champion').waitFor();
    assert.match(await textOf(page, '.bout'), /After 10 play-offs\. Level/);
    await page.getByRole('link', { name: 'Games' }).click();
    await page.getByRole('link', { name: 'Round 1, play-off 2' }).click();
    await page.getByRole('link', { name: 'Round 1', exact: true }).waitFor();
    assert.match(await textOf(page, 'dialog .command code'), / 5$/);
  });
});
