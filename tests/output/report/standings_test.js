import assert from 'node:assert/strict';
import test from 'node:test';
import {
  arena,
  attempt,
  browse,
  builtin,
  cell,
  play,
  report,
  spills,
  textOf,
  textsOf,
  thrower,
  whilePlaying,
  write,
} from './harness.js';

const bots = [builtin('Zoë', 'perfect'), builtin('ada', 'modest'), builtin('Mo', 'random')];
const cakes = { game: 'cakes', rules: { cakes: { from: 8, to: 12 } }, bots };
const names = (page) => textsOf(page, '#standings .name');

test('the standings are those of the run, and can be sorted and searched', async () => {
  const { standings } = play('plain', cakes);
  await browse(
    report('plain'),
    async (page) => {
      assert.deepEqual(
        await names(page),
        standings.map(({ name }) => name),
      );
      const { wins, losses, ties } = standings[0];
      assert.match(await textOf(page, '#standings tbody tr'), new RegExp(`${wins}-${losses}-${ties}.*\\d+ to \\d+`));
      const byName = page.locator('#standings').getByRole('button', { name: 'Name' });
      await byName.click();
      assert.deepEqual(await names(page), ['ada', 'Mo', 'Zoë']);
      await byName.click();
      assert.deepEqual(await names(page), ['Zoë', 'Mo', 'ada']);
      await page.fill('#standings input', 'ZOE');
      assert.deepEqual(await names(page), ['Zoë']);
      await page.fill('#standings input', 'nobody');
      assert.equal(await textOf(page, '#standings [role=status]'), 'Nobody matches.');
      assert.match(await textOf(page, '#times tbody tr'), /Zoë.*\d [nµm]?s/);

      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const dark = await background();
      assert.match(dark, /^rgb\(\d\d, \d\d, \d\d\)$/);
      await page.getByRole('button', { name: 'Light / dark' }).click();
      assert.notEqual(await background(), dark);
    },
    { colorScheme: 'dark' },
  );
});

test('markup in names, output and errors stays text, and each fault has its command', async () => {
  const markup = '</script><img src=x onerror=alert(1)><!--{{data}}$&';
  write('thrower.cpp', thrower(markup));
  write('broken.cpp', '#error <img src=y>\n');
  play('odd run', { ...cakes, bots: [bots[0], { name: markup, path: 'thrower.cpp' }, 'broken.cpp'] });
  await browse(
    report('odd run'),
    async (page) => {
      assert.ok((await names(page)).includes(markup));
      const [thrown, unbuilt] = await textsOf(page, '#faults details');
      assert.ok(thrown.includes('exception in 10 games') && thrown.split(markup).length > 3, thrown);
      assert.match(thrown, /arena replay '\/\S*odd run' \d+/);
      assert.match(unbuilt, /build_error.*The compiler said:.*<img src=y>/s);
      const command = await textOf(page, '#faults .command code');
      assert.ok(arena(...command.split(' ').slice(1)).includes(markup), command);

      await page.getByRole('button', { name: 'Watch the game' }).click();
      await page.keyboard.press('m');
      assert.match(await textOf(page, '.caption'), /fault|Mistake/);
      assert.ok((await textOf(page, 'dialog h2')).includes(markup));
      assert.equal(await page.locator('img').count(), 0);

      assert.ok(!(await spills(page, 'dialog')) && !(await spills(page, 'html')), 'it fits a phone');
    },
    { viewport: { width: 360, height: 700 } },
  );
});

test('a gauntlet has challengers for rows, and leaves out the withdrawn', async () => {
  play('gauntlet', { ...cakes, gauntlet: ['ada'], bots: [builtin('gone', 'random'), ...bots] });
  play('gauntlet', { ...cakes, gauntlet: ['ada'] }, '--resume');
  const made = report('gauntlet');
  assert.ok(!made.html.includes('"gone"'));
  await browse(made, async (page) => {
    assert.deepEqual(await textsOf(page, '.heat tbody th'), ['ada']);
    assert.deepEqual((await textsOf(page, '.heat thead th')).sort(), ['Mo', 'Zoë']);
    const listed = await textsOf(page, '#standings h3, #standings .name');
    assert.deepEqual(listed, ['Challengers', 'ada', 'The others', 'Zoë', 'Mo']);
    const [rank, , score, games, share] = await textsOf(page, '#standings tbody td');
    assert.deepEqual([rank, games, share], ['1', '20', `${Number(score) * 5}%`]);
    assert.match((await textsOf(page, 'aside')).join(), /gauntlet.*1 entrant withdrew/);
    await cell(page, 'ada', 'Mo').click();
    const command = await textOf(page, 'dialog .command code');
    assert.match(arena(...command.split(' ').slice(1)), /Mo.*ada|ada.*Mo/s);
  });
});

test('a shard says what it is, and has only its own pairings', async () => {
  play('shard', cakes, '--shard', '2/2');
  await browse(report('shard'), async (page) => {
    assert.match(await textOf(page, 'aside'), /shard 2\/2/);
    assert.equal(await page.locator('.heat [aria-disabled=false]').count(), 2);
  });
  await browse(report('shard', '--anonymize'), async (page) => {
    assert.match(await textOf(page, '#head-to-head'), /leaves the games out/);
  });
});

test('a run that is still playing says so', async () => {
  await browse(await whilePlaying('endless', cakes, () => report('endless')), async (page) => {
    assert.match(await textOf(page, 'aside'), /unfinished, with 3 pairings still to play/);
    assert.equal((await names(page)).length, 3);
    assert.equal(await page.locator('.heat [aria-disabled=false]').count(), 0);
  });
});

test('a folder with no results, or damaged ones, is refused', () => {
  write('damaged/run.db', 'not a database');
  for (const [folder, cause] of [
    ['nowhere', /no run\.db or grades\.json/],
    ['damaged', /run\.db/],
  ]) {
    const { status, stderr } = attempt('report', folder);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});
