import assert from 'node:assert/strict';
import test from 'node:test';
import {
  browse,
  builtin,
  cell,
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

const opened = (page) => page.locator('dialog').waitFor();
const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });

test('a student gets from their name to their first mistake in two clicks on a phone, and back', async () => {
  const bots = [
    builtin('best', 'perfect'),
    { ...builtin('Søren & co #1', 'modest'), author: 'O’Brien' },
    builtin('Mo', 'random'),
  ];
  play('class', { game: 'cakes', bots });
  await browse(
    report('class'),
    async (page) => {
      for (const words of ['soren', "o'brien"]) {
        await page.fill('#standings input', words);
        assert.deepEqual(await textsOf(page, '#standings .name'), ['Søren & co #1']);
      }
      await page.locator('#standings .name').click();
      await page.getByRole('link', { name: 'See the first mistake' }).click();
      const mistake = page.locator('.game .caption .mistake');
      await mistake.waitFor();
      const box = await mistake.boundingBox();
      assert.ok(box.y > 0 && box.y + box.height < phone.viewport.height, 'the mistake is in view');
      assert.match(await textOf(page, '.game .caption'), /Søren & co #1.*Mistake/);
      assert.match(await textOf(page, 'dialog h2'), /^.Søren & co #1 against/);
      assert.ok((await page.locator('.chips .lost.slipped').count()) > 0);
      assert.ok(!(await spills(page, 'dialog')) && !(await spills(page, 'html')));

      await page.getByRole('button', { name: 'Next →' }).click();
      const [address, caption] = [page.url(), await textOf(page, '.game .caption')];
      await page.reload();
      assert.equal(await textOf(page, '.game .caption'), caption);
      for (const command of await textsOf(page, 'dialog .command code'))
        assert.match(runShown(command, 'class'), /won\./);
      await page.goBack();
      await page.getByRole('heading', { name: 'Opponents' }).waitFor();
      await page.goBack();
      await closed(page);

      await page.goto('about:blank');
      await page.goto(address);
      assert.equal(await textOf(page, '.game .caption'), caption);
      await page.getByRole('button', { name: 'Close' }).click();
      await closed(page);
      assert.equal(await page.locator('#standings').count(), 1, 'closing does not leave the page');
      await page.goto(address.replace('against=', 'against=nobody'));
      await page.getByRole('heading', { name: 'Not on this page' }).waitFor();
    },
    phone,
  );
});

test('a phone shows whole counts, the ends of long names, and which part of the map this is', async () => {
  write('cheat.py', 'class Player:\n  def allocation(self, battle): return [1]\n');
  write(
    'round-1-entries.csv',
    Array.from({ length: 30 }, (_, place) => `${place},0,0,0,0,0,0,0,0,${100 - place}`).join('\n'),
  );
  play('plans', {
    game: 'castles',
    repeat: 6,
    bots: [{ plans: 'round-1-entries.csv' }, { path: 'cheat.py', author: 'Grace' }],
  });
  await browse(
    report('plans'),
    async (page) => {
      await page.fill('#standings input', 'cheat');
      assert.equal(await textOf(page, '#standings td:last-child'), '180');
      assert.ok(!(await spills(page, '#standings .scroller')));
      assert.ok(!(await spills(page, '.heat tbody bdi')));
      assert.match(await textOf(page, '.heat tbody bdi'), /^round-1-entries.csv:\d+$/);
      assert.match(await textOf(page, '#head-to-head [role=status]'), /rows 1 to 16 of 31/);
      await page.getByLabel('Find a row').fill('grace');
      assert.equal(await textOf(page, '.heat tbody .current'), 'cheat');
      assert.match(await textOf(page, '#spread tfoot'), /^0.*soldiers$/);
    },
    phone,
  );
});

test('a fault shows its own battle, the last that was printed, and what was cut', async () => {
  write(
    'third.py',
    `class Player:
  def allocation(self, battle):
    print('first words', 'x' * 2000, 'last words')
    return [10] * 10 if len(battle.history) < 2 else 1 / 0
`,
  );
  const low = { name: 'low', allocations: [100, 0, 0, 0, 0, 0, 0, 0, 0, 0] };
  play('battles', { game: 'castles', rules: { rounds: 5 }, bots: ['third.py', low] });
  await browse(report('battles'), async (page) => {
    assert.match(await textOf(page, '#faults'), /in battle 3/);
    await page.getByRole('button', { name: 'Watch the game' }).click();
    assert.equal(await textOf(page, '.battle'), 'Battle 3 of 5. Battles won so far: low 0, third 2.');
    assert.deepEqual(await textsOf(page, '.points'), ['–', '–']);
    assert.match(await textOf(page, '.caption'), /third\.py, line 4.*last words/s);
    assert.match(await textOf(page, 'dialog .note.bad'), /Not all that third printed/);
    assert.match(runShown((await textsOf(page, 'dialog .command code')).at(-1), '.'), /first words/);
    await page.locator('dialog').getByRole('button', { name: 'Copy' }).last().focus();
    await press(page, 'Enter');
    assert.match(await page.evaluate(() => getSelection().toString()), /^arena replay --bot \.\/third\.py --case \d/);
  });
});

test('the last step of an RPG game has the goal, the costs and an illegal loadout', async () => {
  write('hoarder.py', 'class Player:\n  def loadout(self, encounter): return ["Dagger", "Greataxe"]\n');
  play('shop', {
    game: 'rpg',
    rules: { boss: { hit_points: 104, damage: 8, armor: 1 } },
    bots: ['builtin:optimal', 'hoarder.py'],
  });
  await browse(report('shop'), async (page) => {
    await cell(page, 'hoarder', 'optimal').click();
    await opened(page);
    await press(page, 'End');
    assert.match(
      await textOf(page, '.caption'),
      /optimal won\. The goal: beat the boss for the least gold\. hoarder bought 2 weapons.* optimal spent 78 gold and beat the boss\./,
    );
    assert.match(await textOf(page, '.loadouts'), /An illegal loadout:DaggerGreataxe/);
  });
});
