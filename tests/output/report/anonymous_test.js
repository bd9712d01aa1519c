import assert from 'node:assert/strict';
import test from 'node:test';
import { browse, builtin, cell, play, press, report, textOf, textsOf, thrower, write } from './harness.js';

/** The anonymous data of a run, without the times, which differ from run to run. */
function anonymousData(name, config) {
  play(name, config);
  const { run } = report(name, '--anonymize').data;
  for (const entrant of run.entrants) delete entrant.times;
  return run;
}

write('secret-folder/secret-thrower.cpp', thrower('secret words'));
write('secret-folder/secret-broken.cpp', '#error secret error\n');

test('no name, path, output or compiler text is left', async () => {
  play('secret-run', {
    game: 'cakes',
    rules: { cakes: 12 },
    bots: [builtin('secret name', 'perfect'), 'secret-folder/*.cpp'],
  });
  for (const secret of ['name', 'words', 'error']) assert.ok(report('secret-run').html.includes(`secret ${secret}`));
  const made = report('secret-run', '--anonymize');
  assert.doesNotMatch(made.html, /secret|arena-page-/);
  await browse(made, async (page) => {
    assert.deepEqual(await textsOf(page, '#standings .name'), ['Bot 1', 'Bot 2', 'Bot 3']);
    assert.match(await textOf(page, '#faults'), /Bot 2 threw an exception.*Bot 3 did not compile/);
    await cell(page, 'Bot 2', 'Bot 1').click();
    await press(page, 'End');
    assert.equal(await textOf(page, '.caption'), 'Bot 1 won. Bot 2 threw an exception.');
  });
});

const fields = {
  cakes: [{ path: 'builtin:perfect' }, { path: 'builtin:modest' }, { path: 'secret-folder/secret-thrower.cpp' }],
  castles: [
    { path: 'builtin:uniform' },
    { path: 'builtin:proportional' },
    { author: 'secret', allocations: [0, 0, 0, 0, 0, 0, 0, 0, 0, 100] },
    { author: 'secret', allocations: [100, 0, 0, 0, 0, 0, 0, 0, 0, 0] },
  ],
  rpg: [{ path: 'builtin:optimal' }, { path: 'builtin:greedy' }],
};

for (const [game, entrants] of Object.entries(fields)) {
  test(`${game}: neither the order of the names nor that of the config shows`, () => {
    const named = (list) => list.map((entrant, place) => ({ name: `secret ${place}`, ...entrant }));
    const forwards = anonymousData(`${game}-forwards`, { game, bots: named(entrants) });
    assert.ok(forwards.book.stories.length > 0);
    assert.doesNotMatch(JSON.stringify(forwards), /secret/);
    assert.deepEqual(anonymousData(`${game}-backwards`, { game, bots: named([...entrants].reverse()) }), forwards);
  });
}

test('equal scores do not come by name, and keep their order in the next report', () => {
  const bots = Array.from({ length: 14 }, (_, place) => builtin(`bot ${10 + place}`, 'modest'));
  play('equals', { game: 'cakes', rules: { cakes: 12 }, bots });
  const times = (...flags) => report('equals', ...flags).data.run.entrants.map((entrant) => entrant.times.slowest);
  const shuffled = times('--anonymize');
  assert.notDeepEqual(shuffled, times());
  assert.deepEqual([...shuffled].sort(), times().sort());
  assert.deepEqual(times('--anonymize'), shuffled);
});
