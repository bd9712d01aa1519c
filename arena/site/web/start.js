/** The time to the reader's deadline, by the server's clock. */
class DeadlineClock {
  constructor() {
    this.box = element('div', {});
    /** @type {Person | undefined} */
    this.person = undefined;
    this.serverLead = 0;
    setInterval(() => this.draw(), 1000);
  }

  /** @param {Person} person @param {number} now */
  set(person, now) {
    this.person = person;
    this.serverLead = now - Date.now() / 1000;
    this.draw();
  }

  secondsLeft() {
    return (this.person?.due ?? Infinity) - Date.now() / 1000 - this.serverLead;
  }

  isPast() {
    return this.secondsLeft() < 0;
  }

  draw() {
    if (!this.person?.due) return;
    const left = Math.floor(this.secondsLeft());
    const parts = [`${Math.floor(left / 86400)} d`, `${Math.floor(left / 3600) % 24} h`, `${Math.floor(left / 60) % 60} min`, `${left % 60} s`];
    const first = [86400, 3600, 60, -Infinity].findIndex((unit) => left >= unit);
    const due = `${timeWords(this.person.due)}${this.person.has_extension ? ', with your extension' : ''}`;
    fill(this.box, figureList([this.isPast() ? ['Past', `the deadline of ${due}`] : [parts.slice(first, first + 2).join(' '), `left, until ${due}`]]));
  }
}

/** @param {Assignment} assignment */
function assignmentSection({ description, game, languages, entry, late_work: lateWork, files, points, limits }) {
  return section(
    'assignment',
    'Assignment',
    description && element('p', { class: 'prose' }, description),
    element(
      'p',
      {},
      `Write a bot for the game ${game}, in ${languages}. Hand in its source, with any modules, headers or data files of your own. `,
      entry && `If there are several, ${entry} is the bot. `,
      lateWork,
    ),
    plainTable(files.map(([name, what]) => [element('a', { href: `files/${encodeURIComponent(name)}`, download: name.endsWith('.md') ? undefined : name }, name), what])),
    element('h3', {}, 'Points'),
    plainTable(points),
    element('h3', {}, 'Limits'),
    note('A bot has one thread, no input and no network. It can read only its own files.'),
    element('details', {}, element('summary', {}, 'Time, memory and sizes'), plainTable(limits)),
  );
}

async function showSite() {
  const theme = themeButton();
  /** @type {[Assignment, Me]} */
  const [assignment, me] = await Promise.all([ask('assignment'), ask('me')]);
  pageOwner.id = me.id;
  const clock = new DeadlineClock();
  clock.set(me, me.now);
  const sections = [...(me.role === 'staff' ? staffSections(assignment) : studentSections(assignment, clock)), assignmentSection(assignment)];
  document.title = assignment.title;
  document.body.append(
    element('header', {}, element('div', {}, element('p', { class: 'kicker' }, 'arena · ', element('bdi', {}, me.name)), element('h1', {}, assignment.title)), clock.box),
    element(
      'nav',
      {},
      sections.map((made) => element('a', { href: `#${made.id}` }, made.firstChild?.textContent)),
      theme,
      button('Sign out', () => ask('leave', 'POST').finally(() => location.reload())),
    ),
    element('main', {}, sections),
  );
}

addEventListener('DOMContentLoaded', () => showSite().catch((error) => document.body.append(wordsOf(error))));
