// Drives the arena that $ARENA names, and opens its reports in the browser that $CHROMIUM names.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'arena-page-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));

assert.ok(process.env.ARENA, 'Set ARENA to the program to test.');
const program = path.resolve(process.env.ARENA);
const surroundings = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: path.join(folder, 'cache') } };

export function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
}

export function attempt(...words) {
  return spawnSync(program, words, { ...surroundings, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

export function arena(...words) {
  const { status, stdout, stderr } = attempt(...words);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const inFolder = (name) => path.join(folder, name);

/** Types a command that a page shows, in the folder `place`. */
export function runShown(command, place) {
  const env = { ...surroundings.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: inFolder(place), env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Plays a config into the folder `name`, and gives what the arena printed as JSON. */
export function play(name, config, ...flags) {
  write(`${name}.yaml`, { seed: 7, limits: { move: '2s' }, ...config });
  return JSON.parse(arena('run', `${name}.yaml`, '--out', name, '--format', 'json', ...flags));
}

/** Starts a run too long to finish, and interrupts it once `meanwhile` has given its value. */
export async function whilePlaying(name, config, meanwhile) {
  write(`${name}.yaml`, { repeat: 1_000_000, ...config });
  const run = spawn(program, ['run', `${name}.yaml`, '--out', name, '--jobs', '1'], {
    ...surroundings,
    stdio: 'ignore',
  });
  const ended = once(run, 'exit');
  try {
    while (run.exitCode === null && !fs.existsSync(path.join(folder, name, 'run.db'))) await sleep(20);
    return meanwhile();
  } finally {
    run.kill('SIGINT');
    await ended;
  }
}

/** Runs a site in the folder `name`, on loopback, while `meanwhile` uses its links, which are by id. */
export async function serving(name, words, meanwhile) {
  const site = spawn(program, ['serve', ...words, '--out', name, '--listen', '127.0.0.1:0'], surroundings);
  const ended = once(site, 'exit');
  try {
    assert.match(String(await once(site.stderr, 'data')), /The site is at/);
    const rows = fs.readFileSync(inFolder(`${name}/links.csv`), 'utf8').trim().split('\n');
    await meanwhile(Object.fromEntries(rows.map((row) => [row.split(',')[0], row.split(',').at(-1)])));
  } finally {
    site.kill('SIGINT');
    await ended;
  }
}

export const report = (name, ...flags) => pageAt(path.join(folder, arena('report', name, ...flags).trim()));

export function pageAt(file) {
  const html = fs.readFileSync(file, 'utf8');
  return {
    file,
    html,
    bytes: Buffer.byteLength(html),
    data: JSON.parse(/application\/json">(.*?)<\/script>/s.exec(html)[1]),
  };
}

let browser;
after(() => browser?.close());

/** Runs `act` on the page, and fails on any console message, error or request for something else. */
export function browse({ file }, act, options = {}) {
  const url = pathToFileURL(file).href;
  return openPage(url, act, options, (other) => other.split('#')[0] === url);
}

/** The same for a link to a site, which may ask for more of that site, and may be refused. */
export function visit(link, act, options = {}) {
  return openPage(link, act, options, (other) => new URL(other).origin === new URL(link).origin);
}

async function openPage(url, act, options, mayAskFor) {
  assert.ok(process.env.CHROMIUM, 'Set CHROMIUM to the path of the browser.');
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage(options);
  try {
    const troubles = [];
    page.on('console', (message) => /responded with a status of 40/.test(message.text()) || troubles.push(message.text()));
    page.on('pageerror', (error) => troubles.push(error.stack));
    page.on('request', (request) => mayAskFor(request.url()) || troubles.push(request.url()));
    await page.goto(url);
    assert.deepEqual(troubles, []);
    await act(page);
    assert.deepEqual(troubles, []);
  } finally {
    await page.close();
  }
}

export const textOf = (page, selector) => page.locator(selector).first().textContent();
export const phone = { viewport: { width: 390, height: 760 } };
export const spills = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((box) => box.scrollWidth > box.clientWidth);
export const textsOf = (page, selector) => page.locator(selector).allTextContents();
export const cell = (page, row, column) => page.getByRole('button', { name: `${row} against ${column}:` });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const builtin = (name, bot) => ({ name, path: `builtin:${bot}` });

/** A cakes bot that prints `words`, and throws them at its first move. */
export const thrower = (words) => `#include <arena/sdk.hpp>
#include <cstdio>
#include <stdexcept>
struct Thrower : arena::cakes::Player {
  bool firstmove(int) override { return std::puts("${words}") >= 0; }
  int move(int, int) override { throw std::runtime_error("${words}"); }
};
ARENA_BOT(Thrower, "${words}", "${words}")
`;
