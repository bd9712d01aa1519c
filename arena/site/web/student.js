/** @type {(assignment: Assignment, clock: DeadlineClock) => HTMLElement[]} */
function studentSections(assignment, clock) {
  /** The upload whose results are shown, unless it is the newest. @type {number | undefined} */
  let chosen;
  const results = resultsBox();
  const handing = noticeLine();
  const challenging = noticeLine();
  const challenges = liveBox(challengesTable);

  const versions = liveBox((/** @type {Person} */ me) => [
    me.group && element('p', {}, 'The group ', element('bdi', { class: 'name' }, me.group), ' shares these uploads: ', [me.name, ...me.teammates].join('; '), '.'),
    note(`The last upload counts for the mark, unless the staff choose another.${assignment.has_ladder ? ' The last that works plays on the ladder.' : ''}`),
    me.uploads.length === 0 && element('p', {}, 'You have handed nothing in yet.'),
    uploadsTable(me, assignment.has_ladder, async ({ id }) => {
      chosen = id === me.uploads.at(-1)?.id ? undefined : id;
      await refresh();
      results.box.scrollIntoView();
    }),
  ]);

  const ladder = ladderBox((name) =>
    challenging.attempt(async () => {
      challenging.line.parentElement?.scrollIntoView();
      await ask(`challenges?against=${encodeURIComponent(name)}`, 'POST');
      await refresh();
      return '';
    }),
  );

  const refresh = keepFresh(async () => {
    const { now, ...me } = /** @type {Me} */ (await ask('me'));
    clock.set(me, now);
    versions.show(me);
    challenges.show(me.challenges);
    const shown = chosen ?? me.uploads.at(-1)?.id;
    if (shown !== undefined) results.show(await ask(`uploads/${shown}`));
    const isPlaying = assignment.has_ladder && (await ladder.refresh());
    const isWaiting = me.uploads.some(({ status }) => status !== 'done') || me.challenges.some(({ outcome }) => !outcome);
    return isWaiting ? 1 : isPlaying ? 3 : idleSeconds;
  });

  const zone = dropZone((files) => {
    if (files.length === 0) return;
    if (clock.isPast() && !confirm('The deadline has passed. This upload would count for your mark, as late work. Hand it in?')) return;
    zone.scrollIntoView({ block: 'nearest' });
    handing.attempt(async () => {
      await handIn(files, assignment.size_limit).catch((error) => {
        throw new Error(`It was not handed in. ${wordsOf(error)}`);
      });
      chosen = undefined;
      await refresh();
      return '';
    }, 'Sending…');
  });

  const first = element('p', { class: 'note' }, 'New here? ', element('a', { href: '#assignment' }, 'Read the assignment, and get the starter.'));
  return [
    section('hand-in', 'Hand in', zone, handing.line, fill(results.box, first)),
    section('uploads', 'Your uploads', versions.box),
    ...(assignment.has_ladder ? [section('ladder', 'Ladder', ladder.heading, challenging.line, challenges.box, ladder.table)] : []),
  ];
}
