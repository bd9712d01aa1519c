import assert from 'node:assert/strict';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { arena, attempt, browse, report, textOf, textsOf, thrower, write } from './harness.js';

function student(status, score, passes) {
  const tests = passes.map((passed, place) => ({
    name: ['<i>legal', 'edge case'][place],
    passed,
    visibility: place ? 'hidden' : 'visible',
    output: 'secret',
  }));
  return { id: 'secret', name: 'secret', status, score, max_score: 3, late: score === 3, reason: 'secret', tests };
}

test('grades show as a distribution, pass rates and statuses; anonymous ones with nothing of any one student', async () => {
  const students = [
    student('graded', 3, [true, true]),
    student('graded', 0.3, [true, false]),
    student('graded', 2.99, [true, false]),
    student('build_error', 0, [false, false]),
    student('arena_error', null, [false, false]),
    student('missing', null, []),
  ];
  write('class/grades.json', { schema: 1, game: 'cakes', rubric: { title: 'Homework 1' }, students });
  const made = report('class');
  await browse(made, async (page) => {
    assert.equal(await page.title(), 'Homework 1');
    assert.equal((await textsOf(page, '.histogram b')).join(''), '11000000011');
    assert.deepEqual(await textsOf(page, '#tests tr'), ['<i>legal75%3 of 4', 'edge casehidden25%1 of 4']);
    assert.match(await textOf(page, '#statuses'), /graded50%3 of 6.*missing17%1 of 6.*1 submission came late/);
  });
  assert.doesNotMatch(report('class', '--anonymize').html, /secret|edge case|Homework/);
});

test('the folder that arena grade writes is read', () => {
  write('handed-in/ada.cpp', thrower('oops'));
  write('handed-in/bob.cpp', '#error unfinished\n');
  arena(
    'grade',
    fileURLToPath(new URL('../../../configs/rubrics/cakes.yaml', import.meta.url)),
    'handed-in',
    '--out',
    'graded',
  );
  const { statuses, tests } = report('graded').data.grades;
  assert.deepEqual(statuses, { build_error: 1, graded: 1 });
  assert.ok(tests.length > 0);
});

test('damaged and newer grades are refused', () => {
  for (const content of ['{"schema": 1, "stud', { schema: 1, students: 4 }, { schema: 2 }]) {
    write('bad/grades.json', content);
    const { status, stderr } = attempt('report', 'bad');
    assert.equal(status, 2);
    assert.match(stderr, /grades\.json: .*(damaged|schema 2)/);
  }
});
