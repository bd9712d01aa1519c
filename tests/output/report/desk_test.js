import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { arena, browse, report, textOf, textsOf, thrower, write } from './harness.js';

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
    assert.deepEqual(await textsOf(page, '#attention a'), ['<img src=x>', 'valedi']);
    assert.match(await textOf(page, '#attention'), /no points have been given for "Style".*essay\.pdf/);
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

test('an anonymous page has no desk', () => {
  assert.doesNotMatch(report('desk', '--anonymize').html, /quillada|marshbo|Baker|Tidy|oops/);
});
