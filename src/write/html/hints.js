// The hint for a position. A plain clash comes first, then any other mistake, and only then a step.
//
// A hint is a list of steps, of which the last is the move. Those before it are shown in pencil, and
// lead from a mistake to the dead end that exposes it.

/**
 * Steps that lead to a dead end, each with its rule, and the position and the group at that end.
 * @typedef {{steps: [Rule, Step][], room: Room, end: number | Idea}} Refutation
 */

/**
 * A group that has too little room, or else an idea whose groups have too little between them.
 * @type {(room: Room, ideas: Idea[]) => number | Idea | undefined}
 */
const deadEnd = (room, ideas) => room.unfilled().find((group) => !room.way(group)) ?? ideas.find((idea) => (fit(room, idea)?.spare ?? 0) < 0);

/**
 * Follows the rules of a refutation from another position, passing over those that give no step there.
 * @type {(room: Room, refutation: Refutation) => Refutation | undefined}
 */
function replay(room, { steps: old, end }) {
  /** @type {[Rule, Step][]} */
  const steps = [];
  for (const [rule] of old) {
    const step = rule(room);
    if (step) steps.push([rule, step]);
    if (step) room = room.after(step);
  }
  const isDead = typeof end === "number" ? !room.way(end) : (fit(room, end)?.spare ?? 0) < 0;
  return isDead ? { steps, room, end } : undefined;
}

/**
 * Makes easiest steps up to a dead end, and then leaves out each one that the others can do without.
 * @type {(start: Room) => Refutation | undefined}
 */
function refute(start) {
  /** @type {[Rule, Step][]} */
  const steps = [];
  let [room, end] = [start, deadEnd(start, start.puzzle.ideas)];
  while (end === undefined) {
    const next = easiestStep(room);
    if (!next) return undefined;
    steps.push(next);
    room = room.after(next[1]);
    end = deadEnd(room, room.puzzle.ideas);
  }

  let best = { steps, room, end };
  for (const [rule] of steps.toReversed()) best = replay(start, { ...best, steps: best.steps.filter(([own]) => own !== rule) }) ?? best;
  return best;
}

/**
 * The steps of a refutation, the last of which has the reason that `ending` makes of its dead end. Queens that are
 * forced at the very end become the chain of that step.
 * @type {(refutation: Refutation, ending: (why: string) => Partial<Step>) => Step[]}
 */
function argument({ steps: ruled, room, end }, ending) {
  const steps = ruled.map(([, step]) => step);
  const isLink = (/** @type {Step} */ step) => step.sign === QUEEN && !step.blocks.length;
  const links = typeof end === "number" ? steps.splice(steps.findLastIndex((step) => !isLink(step)) + 1) : [];
  const crowded = typeof end === "number" ? undefined : fit(room, end);
  const last = crowded
    ? { ...crowded.step, reason: `means that ${crowded.step.reason}, where there is room for only ${crowded.places}` }
    : shortage(room, Number(end), links.flatMap(({ targets }) => targets));
  return [...steps, { ...last, ...ending(`${steps.length ? "with the marks in pencil, " : ""}it ${last.reason}`) }];
}

/**
 * Takes back a mark that is in no solution. Of several, it is one without which the argument would show nothing.
 * @type {(position: Position, marks: Marks) => Step[] | undefined}
 */
function mistake(position, marks) {
  const { puzzle } = position;
  const wrong = [...puzzle.dead.filter((at) => marks[at] === QUEEN), ...puzzle.forced.filter((at) => marks[at] === CROSS)];
  if (!wrong.length) return undefined;

  const refutation = refute(Room.of(position));
  const without = (/** @type {number} */ at) => Room.of(new Position(puzzle, marked(marks, [at], EMPTY)));
  const at = wrong.find((at) => refutation && !replay(without(at), refutation)) ?? wrong[0];
  const start = `take back the ${marks[at] === QUEEN ? piece(puzzle) : "cross"} on ${nameOf(puzzle, at)}`;
  if (!refutation) return [stepOf(`${start}: it leads to no solution, though only a long search shows that`, { targets: [at] })];
  return argument(refutation, (why) => ({ reason: `${start}: ${why}`, targets: [at] }));
}

/**
 * Where there are several solutions, moves that are each in some solution may still fail together.
 * @type {(position: Position) => Step[] | undefined}
 */
function failureTogether(position) {
  if (position.missing < 0) return [stepOf(`there are too many ${piece(position.puzzle)}s, so take one back`)];
  const refutation = position.puzzle.difficulty ? undefined : refute(Room.of(position));
  return refutation && argument(refutation, (why) => ({ reason: `take back a move, as this position fails: ${why}` }));
}

/**
 * The step when none follows by deduction.
 * @type {(position: Position) => Step}
 */
function lastResort(position) {
  const { puzzle, queens, open } = position;
  const dead = puzzle.dead.find((at) => open.has(at));
  if (puzzle.difficulty && dead !== undefined) {
    return stepOf(`${pieceOn(puzzle, [dead])} leads to no solution, though only a long search shows that`, { targets: [dead], sign: CROSS });
  }
  const rest = puzzle.solution.filter((at) => !queens.has(at));
  if (puzzle.difficulty) return stepOf(`no more squares are left than there are ${piece(puzzle)}s to place`, { targets: rest, sign: QUEEN });

  const fits = rest.every((at) => open.has(at)) && queens.size + rest.length === puzzle.solution.length + puzzle.fixed.length;
  const start = "no simple step follows. There are several solutions, and";
  if (!fits) return stepOf(`${start} this page cannot tell whether your position leads to one`);
  return stepOf(`${start} one that fits your position has ${pieceOn(puzzle, [rest[0]])}`, { targets: [rest[0]], sign: QUEEN });
}

/** @type {(puzzle: Puzzle, marks: Marks) => Step[]} */
function findHint(puzzle, marks) {
  const position = new Position(puzzle, marks);
  const objection = mistake(position, marks) ?? failureTogether(position);
  if (objection) return objection;

  const step = easiestStep(Room.of(position))?.[1] ?? lastResort(position);
  // A sound step that makes a mistake shows that the position has no solution.
  const [barred, fact] = step.sign === QUEEN ? [puzzle.dead, "no solution uses"] : [puzzle.forced, "every solution needs"];
  const wrong = step.targets.find((at) => barred.includes(at));
  if (wrong === undefined) return [step];
  return [{ ...step, reason: `take back a move, as ${step.reason}, but ${fact} ${nameOf(puzzle, wrong)}`, targets: [] }];
}
