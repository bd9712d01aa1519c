import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { arena, inFolder, phone, serving, spills, textOf, textsOf, visit, write } from './harness.js';

const bot = (move) => `class Player:\n  def firstmove(s, c): return True\n  def move(s, c, last):\n    ${move}\n`;
const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const hostile = '<img src=x onerror=alert(1)>';

write('staff.py', bot('return 2 if last == 1 else 1'));
write('site.yaml', {
  title: 'Cakes',
  description: 'Take the last cake.',
  game: 'cakes',
  languages: 'python',
  rules: { cakes: [5, 6] },
  limits: { move: '5s' },
  due: new Date(Date.now() + 3.5 * 3_600_000).toISOString(),
  tests: [
    { name: 'Loads', check: 'loads', points: 10 },
    { name: 'Meets the staff', check: 'no_faults', opponents: 'staff.py', points: 40 },
    { name: 'Unspeakable', check: 'no_faults', points: 40, visibility: 'hidden' },
    { name: 'Style', check: 'manual', points: 10 },
  ],
});
write('ladder.yaml', { game: 'cakes', rules: { cakes: [5, 6] }, bots: [{ path: 'builtin:perfect', name: 'Oracle', benchmark: true }] });
write('canvas.csv', `Student,ID,SIS Login ID,Section,Cakes (7)\nPoints Possible,,,,100\n"Quill, Ada",1,a,A,\n${hostile},2,b,A,\n`);

async function actAsStudent(page) {
  const fits = async () => assert.equal(await spills(page, 'html'), false);
  await page.getByText(/3 h \d+ min left/).waitFor();
  assert.doesNotMatch(page.url(), /link/);
  assert.match(await textOf(page, '#assignment'), /Take the last cake.*Hidden tests40/s);
  const [starter] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'bot.py' }).click()]);
  assert.match(fs.readFileSync(await starter.path(), 'utf8'), /class Player/);

  await page.locator('.drop input').setInputFiles(file(`${hostile}.py`, bot(`raise ValueError('${hostile}')`)));
  await page.locator('.score').getByText('10 of 50').waitFor();
  assert.ok((await textOf(page, 'details[open] samp')).includes(hostile));
  await fits();
  await page.getByRole('link', { name: 'Watch this game' }).click();
  await page.locator('.caption').getByText('fault', { exact: true }).waitFor();
  await fits();
  await page.getByRole('link', { name: 'To the results' }).click();

  const files = [file('bot.py', `import hélper\n${bot('return hélper.take(last)')}`), file('hélper.py', 'def take(last): return 2 if last == 1 else 1')];
  await page.locator('.drop input').setInputFiles(files);
  await page.locator('.score').getByText('50 of 50').waitFor();
  assert.deepEqual(await textsOf(page, '#uploads .tag'), ['counts', 'plays']);

  await page.locator('#ladder').getByText('you', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'Play against Oracle' }).click();
  await page.getByText(/You won \d/).waitFor();
  await fits();
  assert.doesNotMatch(await page.content(), /Unspeakable/);
  for (const [name, heading] of [['Watch', 'Your bot'], ['Watch your games', 'Your versions']]) {
    await page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('heading', { name: heading, exact: true }).waitFor();
    await page.goBack();
  }
}

async function actAsStaff(page) {
  await page.getByText('of 2 have handed in').waitFor();
  assert.deepEqual(await textsOf(page, '#class .link'), [hostile, 'Quill, Ada']);
  await page.getByRole('button', { name: 'Quill, Ada' }).click();
  await page.getByLabel('Extension').fill('soon');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText(/must be a length of time/).waitFor();
  await page.getByLabel('Extension').fill('2d');
  await page.getByLabel('Style, of 10').fill('8');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Saved.').waitFor();
  await page.getByLabel('Comment for the feedback').fill('Tidy');
  await Promise.all([page.waitForResponse((answer) => answer.url().includes('decisions') && answer.ok()), page.getByRole('button', { name: 'Save' }).click()]);
  assert.equal(await spills(page, 'dialog'), false);
  await page.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('button', { name: 'Grade the class now' }).click();
  await page.getByRole('link', { name: 'Open the desk' }).waitFor();
  assert.equal(await spills(page, 'html'), false);
  await page.getByRole('link', { name: 'Open the desk' }).click();
  await page.locator('#students b').getByText('98').waitFor();
}

for (const [screen, options] of Object.entries({ laptop: {}, phone })) {
  test(`on a ${screen}, a student and an instructor get from the first link to the gradebook`, async () => {
    await serving(screen, ['site.yaml', '--roster', 'canvas.csv', '--ladder', 'ladder.yaml'], async (links) => {
      await visit(links[1], actAsStudent, options);
      await visit(links.staff, actAsStaff, options);
      await visit(links[1], async (page) => {
        await page.getByText(/2 d 3 h left.*with your extension/).waitFor();
        await page.getByRole('button', { name: 'Sign out' }).click();
        await page.getByText('open the personal link').waitFor();
      });
    });
    arena('grade', 'site.yaml', screen, '--out', `${screen}/desk`, '--gradebook', 'canvas.csv');
    assert.match(fs.readFileSync(inFolder(`${screen}/desk/gradebook.csv`), 'utf8'), /"Quill, Ada",1,a,A,98\n/);
  });
}

test('a decision for a member of a group is saved only once the staff say whose it is', async () => {
  write('groups.csv', 'id,name,group\nada,Ada Quill,Red\nbo,Bo Marsh,Red\n');
  await serving('groups', ['site.yaml', '--roster', 'groups.csv'], async (links) => {
    await visit(links.staff, async (page) => {
      await page.getByRole('button', { name: 'Ada Quill' }).click();
      await page.getByLabel('Extension').fill('2d');
      await page.getByRole('button', { name: 'Save' }).click();
      await page.getByText('Choose whether this is for the student').waitFor();
      assert.equal(fs.existsSync(inFolder('groups/decisions.yaml')), false);
      await page.locator('select', { hasText: 'Their whole group' }).selectOption('group');
      await page.getByRole('button', { name: 'Save' }).click();
      await page.getByText('Saved.').waitFor();
    });
    await visit(links.bo, (page) => page.getByText(/with your extension/).waitFor());
  });
});
