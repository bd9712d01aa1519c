import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { arena, browse, cell, inFolder, pageAt, play, press, report, textOf, textsOf, write } from './harness.js';

async function replayed(page) {
  return arena(...(await textOf(page, 'dialog .command code')).split(' ').slice(1));
}

test('cakes: the keyboard leads from the heat map through a game and back', async () => {
  play('cakes', { game: 'cakes', rules: { cakes: [12, 300] }, bots: ['builtin:perfect', 'builtin:modest'] });
  const made = report('cakes');
  await browse(made, async (page) => {
    await cell(page, 'perfect', 'modest').focus();
    await press(page, 'ArrowDown', 'ArrowLeft', 'Enter');
    assert.equal(await page.locator('.chips button').count(), 4);
    assert.equal(await page.locator('.cake.uneaten').count(), 12);
    await press(page, 'ArrowRight', 'ArrowRight');
    assert.equal(await textOf(page, '.caption'), '2. Amodest took 1, leaving 11.');
    assert.equal(await page.locator('.cake.uneaten').count(), 11);
    await press(page, 'Home', 'm');
    assert.equal(await page.locator('.helping.mistaken').count(), 1);
    assert.ok((await replayed(page)).includes((await textOf(page, '.caption .mistake')).replace('! Mistake. ', '')));
    await press(page, 'End');
    assert.equal(await textOf(page, '.caption'), 'perfect won.');
    await press(page, 'ArrowDown', 'ArrowDown', 'End');
    assert.match(await textOf(page, '.stage'), /of 300 cakes left.*Cakes 181 to 300 are drawn/);
    await press(page, 'Escape');
    await page.waitForSelector('dialog', { state: 'detached' });
    assert.match(await page.locator(':focus').getAttribute('aria-label'), /^modest against perfect/);
  });

  fs.writeFileSync(made.file, made.html.replace('"game":"cakes"', '"game":"constructor"'));
  await browse(made, async (page) => {
    await cell(page, 'perfect', 'modest').click();
    await press(page, 'ArrowRight');
    assert.equal(await textOf(page, '.stage'), '', 'a game with no picture has its sentences');
    assert.match(await textOf(page, '.caption'), /modest chose to move first/);
  });
});

test('castles: the armies, of bots and of plans, and the spread of the field', async () => {
  const plans = [
    { name: 'Top', allocations: [0, 0, 9] },
    { name: 'Low', allocations: [3, 6, 0] },
  ];
  play('castles', { game: 'castles', rules: { values: [1, 2, 5], soldiers: 9 }, bots: ['builtin:uniform', ...plans] });
  await browse(report('castles'), async (page) => {
    assert.deepEqual(await textsOf(page, '#spread tbody td:nth-last-child(2)'), ['2', '3', '4']);
    await page.selectOption('#spread select', 'Low');
    assert.deepEqual(await textsOf(page, '#spread tbody td:last-child'), ['3', '6', '0']);

    assert.deepEqual(
      [await cell(page, 'Top', 'Low').textContent(), await cell(page, 'Low', 'Top').textContent()],
      ['100', '0'],
    );
    await cell(page, 'Low', 'Top').click();
    await press(page, 'End');
    assert.deepEqual(await textsOf(page, '.armies tbody tr'), ['3◀10', '6◀20', '05▶9']);
    assert.deepEqual(await textsOf(page, '.points'), ['3 points', '5 points']);
    assert.equal(await textOf(page, '.caption'), 'Top won.');
    assert.match(await replayed(page), /Low sent 3 6 0.*Top won/s);
    await page.getByRole('button', { name: 'Close' }).click();

    await cell(page, 'uniform', 'Low').click();
    await press(page, 'End');
    assert.deepEqual(await textsOf(page, '.points'), ['2.5 points', '5.5 points']);
  });
});

test('rpg: hit points fall, round by round', async () => {
  const shop = [
    { name: '<b>Stick', slot: 'weapon', cost: 3, damage: 5 },
    { name: 'Coat', slot: 'armor', cost: 9, armor: 5 },
  ];
  const rules = { hit_points: 8, boss: { hit_points: 12, damage: 7, armor: 2 }, shop };
  play('rpg', { game: 'rpg', rules, bots: ['builtin:optimal', { name: 'twin', path: 'builtin:optimal' }] });
  await browse(report('rpg'), async (page) => {
    const hitPoints = async () => (await textsOf(page, '.gauge b')).slice(0, 2);
    await cell(page, 'optimal', 'twin').click();
    await press(page, 'ArrowRight', 'ArrowRight');
    assert.match(await textOf(page, '.loadouts'), /12 gold.*<b>Stick/);
    assert.deepEqual(await hitPoints(), ['8 hit points', '12 hit points']);
    await page.getByRole('button', { name: 'Next →' }).click();
    assert.deepEqual(await hitPoints(), ['6 hit points', '9 hit points']);
    await press(page, 'End');
    assert.deepEqual(await hitPoints(), ['2 hit points', 'defeated']);
  });
});

test('connect: a grid becomes a board, with the last move and mistakes marked', async () => {
  const rules = { columns: 3, rows: 3, in_a_row: 3, gravity: false };
  play('connect', { game: 'connect', rules, bots: ['builtin:perfect', 'builtin:random'] });
  for (const flags of [[], ['--anonymize']]) {
    await browse(report('connect', ...flags), async (page) => {
      await page.getByRole('button', { name: ' against ', disabled: false }).first().click();
      assert.deepEqual(await textsOf(page, '.board td'), Array(9).fill(''));
      await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight');
      assert.deepEqual((await textsOf(page, '.board td')).filter(Boolean).sort(), ['A', 'B']);
      const mover = await page.locator('.caption .badge').getAttribute('class');
      assert.equal(`badge ${await page.locator('.board .changed span').getAttribute('class')}`, mover);
      await press(page, 'm');
      assert.equal(await page.locator('.board .mistaken').count(), 1);
    });
  }
});

test("dilemma: a game's own picture is drawn", async () => {
  play('dilemma', { game: 'dilemma', rules: { rounds: 4 }, bots: ['builtin:tit_for_tat', 'builtin:random'] });
  await browse(report('dilemma'), async (page) => {
    await cell(page, 'tit_for_tat', 'random').click();
    await press(page, 'End');
    const played = async (row) => (await textsOf(page, `.stage tbody tr:nth-child(${row}) td .badge`)).join('');
    const rows = [await played(1), await played(2)];
    const [random, copier] = (await textOf(page, '.stage tbody th')).includes('random') ? rows : rows.reverse();
    assert.equal(random.length, 4);
    assert.equal(copier, `C${random.slice(0, 3)}`);
  });
});

test('each slow move shows the time that a replay gives, but only to the staff and its author', async () => {
  const sleeper = `import time
class Player:
  def firstmove(self, cakes): return True
  def move(self, cakes, last):
    Player.naps = getattr(Player, 'naps', 0) + 1
    time.sleep(0.02 * Player.naps)
    return 2 if last == 1 else 1
`;
  for (const name of ['ada', 'bob']) write(`sleepers/${name}.py`, sleeper);
  const config = { game: 'cakes', rules: { cakes: 3 }, limits: { move: '2s' }, bots: [{ submissions: 'sleepers' }] };
  play('slow', { ...config, repeat: 2 });
  await browse(report('slow'), async (page) => {
    await cell(page, 'ada', 'bob').click();
    // The third game has the moves of the first, with other times.
    for (let game = 0; game < 3; ++game) {
      const command = (await textOf(page, 'dialog .command code')).split(' ').slice(1);
      const stored = JSON.parse(arena(...command, '--format', 'json')).steps.flatMap(({ seconds }) => seconds ?? []);
      const shown = (await textsOf(page, '.log .time')).map((text) => Number(/(\d+) ms/.exec(text)[1]));
      assert.ok(stored.length > 0 && shown.length === stored.length);
      shown.forEach((time, place) => assert.ok(Math.abs(time - 1000 * stored[place]) <= 1));
      await press(page, 'ArrowDown');
    }
  });

  const timedSides = (file) => {
    const { book } = pageAt(file).data.run;
    assert.ok(book.stories.length > 0);
    return new Set([...book.stories.join().matchAll(/(\d+):/g)].map(([, step]) => book.steps[step].side));
  };
  assert.deepEqual(timedSides(report('slow', '--anonymize').file), new Set());
  write('slow-league.yaml', config);
  arena('league', 'slow-league.yaml', '--out', 'slow-league');
  assert.deepEqual(timedSides(inFolder('slow-league/private/bob.html')), new Set([0]));
});
