// Each bot, pairing, game and step has an address: #bot=NAME&against=NAME&round=1&game=1&step=0.

/** @typedef {{bot: number, against?: number, round?: number, index?: number, step?: number, reveal?: number}} Place */

/** @type {(run: Run, place: Place) => string} */
function addressOf(run, { bot, against, round, index, step, reveal }) {
  const address = new URLSearchParams({ bot: run.entrants[bot].name });
  const hasRounds = run.rounds > 1 || run.format === 'knockout' || (run.format === 'tables' && run.players > 1);
  if (against !== undefined) address.set('against', run.entrants[against].name);
  if (round !== undefined && hasRounds) address.set('round', String(round + 1));
  if (index !== undefined) address.set('game', String(index + 1));
  if (step !== undefined) address.set('step', String(step));
  if (reveal !== undefined) address.set('reveal', String(reveal));
  return `#${address}`;
}

/** A whole number in the address, counted from 0. @type {(key: string, first: number) => number | undefined} */
function addressedCount(key, first) {
  const written = new URLSearchParams(location.hash.slice(1)).get(key) ?? '';
  return /^\d+$/.test(written) ? Number(written) - first : undefined;
}

/** A name that the page lacks gives the row -1. @type {(run: Run) => Place | undefined} */
function addressedPlace(run) {
  const address = new URLSearchParams(location.hash.slice(1));
  const [bot, against] = ['bot', 'against'].map((key) =>
    address.has(key) ? run.entrants.findIndex(({ name }) => name === address.get(key)) : undefined,
  );
  if (bot === undefined) return undefined;
  const [round, index] = ['round', 'game'].map((key) => addressedCount(key, 1));
  return { bot, against, round, index, step: addressedCount('step', 0), reveal: addressedCount('reveal', 0) };
}

/** @type {(run: Run, place: Place, ...label: (Child | Child[])[]) => HTMLElement} */
function linkTo(run, place, ...label) {
  return element('a', { href: addressOf(run, place) }, ...label);
}

/** As a link would, but at once. @param {string} address */
function goTo(address) {
  history.pushState(null, '', address);
  dispatchEvent(new Event('hashchange'));
}

/** For a move within a game, which Back should not retrace. @param {string} address */
function correctAddress(address) {
  try {
    history.replaceState(history.state, '', address);
  } catch {
    // Safari allows only so many a minute.
  }
}

/** Keeps one dialog open on whatever the address names. @type {(run: Run, meetings: Meetings) => void} */
function followRunAddress(run, meetings) {
  /** @type {HTMLDialogElement | undefined} */
  let open;
  /** A bot's sheet is found again as it was left. @type {Map<number, {parts: Child[], scrolled: number}>} */
  const sheets = new Map();
  // Back would leave a page that was opened at this address.
  const leave = () => {
    if (!history.state?.isEntry) return history.back();
    const reveal = addressedCount('reveal', 0);
    correctAddress(reveal === undefined ? '#' : `#reveal=${reveal}`);
    dispatchEvent(new Event('hashchange'));
  };

  /** @type {(dialog: HTMLDialogElement, place: Place, fillDialog: DialogFiller) => void} */
  function showPlace(dialog, place, fillDialog) {
    const all = place.bot < 0 || (place.against ?? -1) < 0 ? [] : meetings.all(place.bot, place.against ?? -1);
    const meeting = all.find(({ round }) => round === (place.round ?? round));
    if (meeting) return showMeeting(run, meeting, all, place, fillDialog);
    if (place.bot < 0 || place.against !== undefined) {
      fillDialog('Not on this page', note('The address names a bot or a pairing that this page does not have.'));
      return;
    }
    const sheet = sheets.get(place.bot) ?? { parts: botSheet(run, meetings, place.bot), scrolled: 0 };
    sheets.set(place.bot, sheet);
    fillDialog(element('bdi', {}, run.entrants[place.bot].name), sheet.parts);
    dialog.scrollTop = sheet.scrolled;
    dialog.addEventListener('scroll', () => dialog.open && (sheet.scrolled = dialog.scrollTop));
  }

  function show() {
    const closing = open;
    open = undefined;
    closing?.close();
    closing?.remove();
    const place = addressedPlace(run);
    if (!place || (run.versions && place.against === undefined)) return;
    const dialog = (open = element('dialog', { 'aria-labelledby': 'dialog-title', tabindex: -1 }));
    dialog.addEventListener('close', () => dialog === open && leave());
    dialog.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      leave();
    });
    /** @type {DialogFiller} */
    const fillDialog = (title, ...body) =>
      fill(
        dialog,
        element('header', {}, element('h2', { id: 'dialog-title' }, title), button('Close', leave)),
        ...body,
      );
    document.body.append(dialog);
    dialog.showModal();
    showPlace(dialog, place, fillDialog);
    dialog.focus({ preventScroll: true });
  }
  if (history.state === null) history.replaceState({ isEntry: true }, '');
  addEventListener('hashchange', () => {
    if (history.state === null) history.replaceState({ isEntry: false }, '');
    show();
  });
  show();
}

/** @typedef {(title: Child | Child[], ...body: (Child | Child[])[]) => HTMLElement} DialogFiller */
