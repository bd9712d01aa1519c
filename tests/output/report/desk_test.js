import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { arena, browse, inFolder, report, textOf, textsOf, thrower, write } from './harness.js';

const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/${name}/cakes_table.cpp`, import.meta.url), 'utf8');

write('desk.yaml', {
  game: 'cakes',
  late: { penalty: '10%' },
  tests: [
    { name: 'Legal', check: 'legal', positions_up_to: 5, lines_up_to: 5, points: 90, visibility: 'hidden' },
    { name: 'Style', check: 'manual', points: 10 },
  ],
});
write('download/quillada_1_501_bot.cpp', fixture('right'));
write('download/marshbo_LATE_2_502_bot.cpp', fixture('disguised'));
write('download/<img src=x>_3_503_bot.cpp', thrower('</script><b>oops'));
write('download/valedi_4_504_essay.pdf', '%PDF');
write('desk/adjustments.yaml', { 1: { points: { Style: 8 }, comment: '<i>Tidy' }, 2: { points: { Style: 5 } } });
arena('grade', 'desk.yaml', 'download', '--out', 'desk');

const names = (page) => textsOf(page, '#students tbody a');

test('the desk lists who needs attention and why, then everyone, sortable and searchable', async () => {
  await browse(report('desk'), async (page) => {
    assert.deepEqual((await textsOf(page, '#attention a')).sort(), ['<img src=x>', 'valedi']);
    assert.match(await textOf(page, '#attention'), /no points have been given for "Style"/);
    assert.match(await textOf(page, '#attention'), /essay\.pdf/);
    await page.getByRole('button', { name: 'Score of 100' }).click();
    assert.deepEqual((await names(page)).slice(0, 2), ['quillada', 'marshbo']);
    await page.getByRole('searchbox').fill('MARSH');
    assert.deepEqual(await names(page), ['marshbo']);
  });
});

test('a student opens to their sum, feedback and source, at an address that survives reload and Back', async () => {
  await browse(report('desk'), async (page) => {
    await page.locator('#students').getByRole('link', { name: 'marshbo' }).click();
    await page.reload();
    assert.match(
      await textOf(page, '.sum'),
      /^Legalhidden.*90 of 90Style5 of 10Earned95Late: 10%.*−10Score85 of 100$/s,
    );
    assert.match(await textOf(page, '#sheet > samp'), /worth 90 more points/);
    assert.match(await textOf(page, '.listing'), /struct Baker/);
    await page.goBack();
    await page.locator('#attention').getByRole('link', { name: '<img src=x>' }).click();
    await page.getByText('</script><b>oops').last().waitFor();
    assert.equal(await page.locator('#sheet img').count(), 0);
  });
});

test('a similar pair stands side by side with what it shares marked, and fits a phone', async () => {
  await browse(report('desk'), async (page) => {
    await page.getByRole('link', { name: 'Compare' }).first().click();
    await page.locator('.side-by-side').waitFor();
    assert.deepEqual(await textsOf(page, '.side-by-side h3'), ['quillada (1)', 'marshbo (2)']);
    const [left, right] = await Promise.all([0, 1].map((side) => page.locator('.listing').nth(side).boundingBox()));
    assert.equal(left.y, right.y);
    const marked = (await textsOf(page, 'mark')).join('\n');
    assert.match(marked, /is_legal\(cakes, last, take\).*is_legal\(n, prev, k\)/s);
    assert.doesNotMatch(marked, /#include/);
    await page.setViewportSize({ width: 390, height: 800 });
    assert.ok((await page.locator('body').evaluate((body) => body.scrollWidth)) <= 390);
  });
});

test('with a gradebook the desk has real names, groups by cause, and shows what a choice is between', async () => {
  const bot = (words) => `class Player:\n  def firstmove(s, c): return True\n  def move(s, c, l): return 1  # ${words}\n`;
  const tests = [{ name: 'Loads', check: 'loads', points: 9 }, { name: 'Style', check: 'manual', points: 1 }];
  write('named.yaml', { title: 'Cakes', game: 'cakes', languages: 'python', tests });
  write('canvas.csv', 'Student,ID,SIS Login ID,Section,Cakes (7)\n"Quill, Ada",1,a,A,\n"Marsh, Bo",2,b,A,\n"Reed, Cy",3,c,A,\n');
  write('named/quillada_1_501_bot.py', bot('fine'));
  write('named/marshbo_2_502_bot.py', 'import nowhere');
  write('named/reedcy_3_503_final.py', bot('the final one'));
  write('named/reedcy_3_504_draft.py', bot('the draft').replace('True', 'False'));
  arena('grade', 'named.yaml', 'named', '--out', 'marks', '--gradebook', 'canvas.csv');
  assert.match(fs.readFileSync(inFolder('marks/feedback/1.txt'), 'utf8'), /^Cakes: Quill, Ada/);
  await browse(report('marks'), async (page) => {
    const causes = await textsOf(page, '#attention summary');
    assert.deepEqual(causes.slice(0, 2).sort(), ['Did not load: 1 student', 'The bot is unclear: 1 student']);
    assert.match(causes[2], /^Points to give by hand: [23] students$/);
    await page.getByRole('searchbox').fill('Ada Quill');
    assert.deepEqual(await names(page), ['Quill, Ada']);
    await page.locator('#attention').getByRole('link', { name: 'Reed, Cy' }).first().click();
    for (const words of ['the final one', 'the draft']) await page.locator('.listing').getByText(words).waitFor();
  });
});

test('a similar pair names a teammate beside its author, and keeps the passages of a long source', async () => {
  write('pairs.yaml', { game: 'cakes', tests: [{ name: 'Style', check: 'manual', points: 1 }] });
  write('long/zed.cpp', '// A long preface.\n'.repeat(1500) + fixture('right'));
  write('long/bob.cpp', fixture('right'));
  write('pairs/adjustments.yaml', { amy: { same_as: 'zed' } });
  arena('grade', 'pairs.yaml', 'long', '--out', 'pairs');
  await browse(report('pairs'), async (page) => {
    await page.getByRole('link', { name: 'Compare' }).first().click();
    await page.locator('.side-by-side').waitFor();
    assert.deepEqual(await textsOf(page, '.side-by-side h3'), ['bob', 'zed and amy (zed)']);
    assert.match((await page.locator('.listing').nth(1).locator('mark').allTextContents()).join(), /is_legal/);
  });
});

test('an anonymous page has no desk', () => {
  assert.doesNotMatch(report('desk', '--anonymize').html, /quillada|marshbo|Baker|Tidy|oops/);
});
