// The hint for a position. Mistakes come first. Then come the steps that can be read off the board
// as it stands, and only then the next of the steps that were written into the page.

/**
 * A reason, and a move that writes `sign` on the `targets`. With no targets there is no move.
 * @typedef {{reason: string, targets: number[], sign: string, named: number[], chain: number[]}} Hint
 */

/**
 * Trying every square takes time that grows with the square of their number, so past this many it
 * is left out.
 */
const MAX_TRIED = 1100;

/** @type {(reason: string, rest?: Partial<Hint>) => Hint} */
const hintOf = (reason, rest) => ({ reason, targets: [], sign: EMPTY, named: [], chain: [], ...rest });

/** @type {<T>(items: T[], size: (item: T) => number) => T | undefined} */
const smallest = (items, size) => [...items].sort((a, b) => size(a) - size(b))[0];

/**
 * Says that `subject` leads to a failure, whose chain is numbered on the board.
 * @type {(puzzle: Puzzle, subject: string, failure: {chain: number[], group: Group}) => Hint}
 */
function trial(puzzle, subject, { chain, group: [name, , , named] }) {
  const links = chain.length > 1 ? `${piece(puzzle)}s on the squares numbered 1 to ${chain.length} in turn` : `a ${piece(puzzle)} on the square numbered 1`;
  const lack = puzzle.stars > 1 ? "too little room" : "with no square";
  return hintOf(`${subject} ${chain.length ? `forces ${links}, and so ` : ""}leaves ${name} ${lack}`, { named, chain });
}

/**
 * The mark to take back that is the easiest to explain. Each is judged as if it were the only mistake.
 * @type {(puzzle: Puzzle, marks: Marks) => Hint | undefined}
 */
function mistake(puzzle, marks) {
  const start = new Position(puzzle, EMPTY.repeat(marks.length));
  const queens = squaresWith(marks, QUEEN).filter((at) => puzzle.dead.includes(at) || !start.open.has(at));
  const wrong = [...queens, ...puzzle.forced.filter((at) => marks[at] === CROSS)];
  const objections = wrong.slice(0, puzzle.width).map((at) => {
    const position = new Position(puzzle, marked(marks, wrong.filter((other) => other !== at), EMPTY));
    const clash = position.clashes().find(([, , , squares]) => marks[at] === QUEEN && squares.includes(at));
    const failure = position.failure();
    const fact = marks[at] === QUEEN ? "no solution has it" : `every solution has a ${piece(puzzle)} there`;
    const why = clash ? hintOf(brokenRule(position, clash), { named: clash[3] })
      : failure ? trial(puzzle, "it", failure)
      : hintOf(`${fact}. That takes several steps to see, and the next hints lead there`);
    const reason = `take back the ${marks[at] === QUEEN ? piece(puzzle) : "cross"} on ${nameOf(puzzle, at)}: ${why.reason}`;
    return { ...why, reason, targets: [at] };
  });
  return smallest(objections, ({ named, chain }) => (named.length ? chain.length : marks.length));
}

/**
 * Where there are several solutions, moves that are each in some solution may still fail together.
 * @type {(position: Position) => Hint | undefined}
 */
function deadEnd(position) {
  const [{ puzzle }, [clash]] = [position, position.clashes()];
  if (clash) return hintOf(`${brokenRule(position, clash)}, so take one back`, { named: clash[3] });
  if (position.missing < 0) return hintOf(`there are too many ${piece(puzzle)}s, so take one back`);
  const failure = puzzle.difficulty ? undefined : position.failure();
  return failure && trial(puzzle, "take back a move, as this position", failure);
}

/** @type {(position: Position) => Hint | undefined} */
function lastRoom(position) {
  const group = position.slacks().find(({ spare }) => spare === 0)?.group;
  if (!group) return undefined;
  const [[name, , , named], targets] = [group, position.room(group)];
  const left = targets.length > 1 ? `needs ${targets.length} stars, and has just as many squares left` : "has one square left";
  return hintOf(`${name} ${left}`, { targets, sign: QUEEN, named });
}

/**
 * Tries a queen on each open square, and follows up to so many `links`. The hint crosses off the square that fails
 * soonest. If it fails at once, so do all the others that fail in the same group.
 * @type {(position: Position, links: number) => Hint | undefined}
 */
function shortestTrial(position, links) {
  const { puzzle, open } = position;
  const tried = [...open].filter(() => open.size <= MAX_TRIED).map((at) => ({ at, after: position.withQueen(at) }));
  const failed = tried.flatMap(({ at, after }) => [after.failure(links) ?? []].flat().map((failure) => ({ at, ...failure })));
  const best = smallest(failed, ({ chain, group }) => chain.length * open.size + position.room(group).length);
  if (!best) return undefined;
  const alike = tried.filter(({ after }) => after.room(best.group).length < after.need(best.group));
  const targets = best.chain.length ? [best.at] : alike.map(({ at }) => at);
  const place = targets.length > 2 ? `any of the ${targets.length} ringed squares` : targets.map((at) => nameOf(puzzle, at)).join(" or ");
  return { ...trial(puzzle, `a ${piece(puzzle)} on ${place}`, best), targets, sign: CROSS };
}

/**
 * The first written step that is still to do. All those before it are done, so its reason holds.
 * @type {(position: Position) => Hint | undefined}
 */
function writtenStep({ puzzle, open }) {
  const step = puzzle.steps.find(({ queens, dead }) => [...queens, ...dead].some((at) => open.has(at)));
  return step && { ...step, targets: [...step.queens, ...step.dead], sign: step.queens.length ? QUEEN : CROSS };
}

/** @type {(position: Position) => Hint} */
function guess({ puzzle, queens, open }) {
  const rest = puzzle.solution.filter((at) => !queens.has(at));
  const fits = rest.every((at) => open.has(at)) && queens.size + rest.length === puzzle.solution.length + puzzle.fixed.length;
  const start = "no simple step follows. There are several solutions, and";
  if (!fits) return hintOf(`${start} this page cannot tell whether your position leads to one`);
  return hintOf(`${start} one that fits your position has a ${piece(puzzle)} on ${nameOf(puzzle, rest[0])}`, { targets: [rest[0]], sign: QUEEN });
}

/** @type {(puzzle: Puzzle, marks: Marks) => Hint} */
function findHint(puzzle, marks) {
  const position = new Position(puzzle, marks);
  const easy = mistake(puzzle, marks) ?? deadEnd(position) ?? lastRoom(position) ?? shortestTrial(position, 0);
  const written = easy ?? writtenStep(position);
  // The player's own moves may have opened a shorter trial than the one that was written.
  const wantsTrial = !easy && (!written || written.chain.length > 0);
  const hint = (wantsTrial ? shortestTrial(position, Infinity) : undefined) ?? written ?? guess(position);
  // A sound step that makes a mistake shows that the position has no solution.
  const [barred, fact] = hint.sign === QUEEN ? [puzzle.dead, "no solution uses"] : [puzzle.forced, "every solution needs"];
  const wrong = hint.sign === EMPTY ? undefined : hint.targets.find((at) => barred.includes(at));
  if (wrong === undefined) return hint;
  return { ...hint, reason: `take back a move, as ${hint.reason}, but ${fact} ${nameOf(puzzle, wrong)}`, targets: [] };
}
