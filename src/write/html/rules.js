// The kinds of step, and the kinds of dead end. Each is read off a position as it stands, so its
// squares, groups and counts are those that the player sees.

/** The step that one line of reasoning gives in a position, if any. @typedef {(room: Room) => Step | undefined} Rule */

/**
 * Trying every square takes time that grows with the square of their number, so past this many only the library's
 * own trials are made. Stars cost more.
 * @type {(puzzle: Puzzle) => number}
 */
const mostTried = (puzzle) => (puzzle.stars > 1 ? 40 : 1100);

/** @type {(items: string[]) => string} */
const listed = (items) => [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");

/** For example, "rows 1 and 2". @type {(room: Room, groups: number[]) => string} */
function namesOf({ puzzle }, groups) {
  const names = groups.map((group) => puzzle.groups[group][0]);
  const kind = ["row", "column", "region"].find((noun) => names.every((name) => name.startsWith(`${noun} `)));
  return kind && names.length > 1 ? `${kind}s ${listed(names.map((name) => name.slice(kind.length + 1)))}` : listed(names);
}

/** For example, "rows 1 and 2 need 4 stars". @type {(room: Room, groups: number[]) => string} */
const needsOf = (room, groups) => `${namesOf(room, groups)} need${groups.length > 1 ? "" : "s"} ${counted(room.need(groups), piece(room.puzzle))}`;

/** @type {(room: Room, groups: number[]) => number[]} */
const squaresOf = ({ puzzle }, groups) => groups.flatMap((group) => puzzle.groups[group][3]);

/** For example, "a queen on R1C1 or R1C2". @type {(puzzle: Puzzle, targets: number[]) => string} */
function pieceOn(puzzle, targets) {
  const place = targets.length > 2 ? `any of the ${targets.length} ringed squares` : targets.map((at) => nameOf(puzzle, at)).join(" or ");
  return `a ${piece(puzzle)} on ${place}`;
}

/** @type {(puzzle: Puzzle) => string} */
const lack = (puzzle) => (puzzle.stars > 1 ? "too little room" : "with no square");

/** @type {(group: number) => Rule} */
const lastRoom = (group) => (room) => {
  const targets = room.forced(group);
  if (!targets.length) return undefined;
  const squares = listed(targets.map((at) => nameOf(room.puzzle, at)));
  const reason = room.left(group).length === 1
    ? `${namesOf(room, [group])} has one square left`
    : `${needsOf(room, [group])}, and every way to fit them uses ${squares}`;
  return stepOf(reason, { targets, sign: QUEEN, named: squaresOf(room, [group]) });
};

/** @type {(group: number) => Rule} */
const wipe = (group) => (room) => {
  const targets = room.wiping(group);
  if (!targets.length) return undefined;
  const reason = `${pieceOn(room.puzzle, targets)} leaves ${namesOf(room, [group])} ${lack(room.puzzle)}`;
  return stepOf(reason, { targets, sign: CROSS, named: squaresOf(room, [group]) });
};

/**
 * What is left of an idea in a position: its groups that need a queen, and the outer groups or the blocks that hold
 * their open squares. Those have `spare` places more than the groups need. It is undefined if they do not hold them all.
 * @type {(room: Room, idea: Idea) => {step: Step, spare: number, places: number} | undefined}
 */
function fit(room, idea) {
  const groups = idea.groups.filter((group) => room.needs[group] > 0);
  const left = groups.flatMap((group) => room.left(group));
  const outer = idea.outer.filter((group) => room.left(group).some((at) => left.includes(at)));
  const blocks = idea.blocks.map((block) => block.filter((at) => left.includes(at))).filter((block) => block.length);
  const held = new Set([...squaresOf(room, outer), ...blocks.flat()]);
  if (!left.length || !left.every((at) => held.has(at))) return undefined;

  const places = room.need(outer) + blocks.length;
  const within = outer.length ? `all lie in ${namesOf(room, outer)} (dotted)` : `fit in ${counted(blocks.length, "block")} of 2x2`;
  const step = stepOf(`${needsOf(room, groups)} in squares that ${within}`, { named: squaresOf(room, groups), outer: squaresOf(room, outer), blocks });
  return { step, spare: places - room.need(groups), places };
}

/** @type {(idea: Idea) => Rule} */
const tightFit = (idea) => (room) => {
  const { step, spare } = fit(room, idea) ?? {};
  if (!step || spare !== 0) return undefined;
  const { puzzle, open } = room;
  const crowding = step.outer.filter((at) => open.has(at) && !step.named.includes(at));
  if (crowding.length) return { ...step, reason: `${step.reason}, which leaves no room there for another`, targets: crowding, sign: CROSS };

  for (const block of step.blocks) {
    const start = `${step.reason}, so each has one, and`;
    if (block.length === 1) return { ...step, reason: `${start} one has only ${nameOf(puzzle, block[0])} left`, targets: block, sign: QUEEN };
    const isEmptied = () => block.every((at) => room.homes[at].some((group) => room.needs[group] <= 0));
    const targets = [...open].filter((at) => !block.includes(at) && room.supposing(at, isEmptied));
    const reason = `${start} ${pieceOn(puzzle, targets)} empties the block with ${nameOf(puzzle, block[0])}`;
    if (targets.length) return { ...step, reason, targets, sign: CROSS };
  }
  return undefined;
};

/**
 * Says that a `chain` of forced queens leaves a group too little room. The reason has no subject.
 * @type {(room: Room, group: number, chain: number[]) => Step}
 */
function shortage(room, group, chain) {
  const noun = piece(room.puzzle);
  const links = chain.length > 1 ? `${noun}s on the squares numbered 1 to ${chain.length} in turn` : `a ${noun} on the square numbered 1`;
  const reason = `${chain.length ? `forces ${links}, and so ` : ""}leaves ${namesOf(room, [group])} ${lack(room.puzzle)}`;
  return stepOf(reason, { named: squaresOf(room, [group]), chain });
}

/**
 * Places the queens that are forced, and with `hasWipes` crosses off squares too, until a group has too little room.
 * @type {(room: Room, hasWipes: boolean, chain?: number[]) => Step | undefined}
 */
function failure(room, hasWipes, chain = []) {
  const groups = room.unfilled();
  const short = groups.find((group) => !room.way(group));
  if (short !== undefined) return shortage(room, short, chain);
  const [, step] = firstStep(room, [...groups.map(lastRoom), ...(hasWipes ? groups.map(wipe) : [])]) ?? [];
  return step && failure(room.after(step), hasWipes, step.sign === QUEEN ? [...chain, ...step.targets] : chain);
}

/** @type {(at: number, hasWipes: boolean) => Rule} */
const trial = (at, hasWipes) => (room) => {
  const step = room.open.has(at) ? failure(room.after({ targets: [at], sign: QUEEN }), hasWipes) : undefined;
  const aside = hasWipes ? ", once each square that would leave a group too little room is crossed off" : "";
  return step && { ...step, reason: `${pieceOn(room.puzzle, [at])} ${step.reason}${aside}`, targets: [at], sign: CROSS };
};

/** @type {(room: Room, rules: Rule[]) => [Rule, Step] | undefined} */
function firstStep(room, rules) {
  for (const rule of rules) {
    const step = rule(room);
    if (step) return [rule, step];
  }
  return undefined;
}

/** @type {(room: Room, rules: Rule[]) => [Rule, Step] | undefined} */
function shortestStep(room, rules) {
  const found = rules.map((rule) => firstStep(room, [rule])).filter((each) => each !== undefined);
  return found.sort((a, b) => a[1].chain.length - b[1].chain.length)[0];
}

/**
 * An easiest step, with its rule. The groups with the fewest open squares are looked at first.
 * @type {(room: Room) => [Rule, Step] | undefined}
 */
function easiestStep(room) {
  const { puzzle, open } = room;
  const groups = room.unfilled().sort((a, b) => room.left(a).length - room.left(b).length);
  const ideas = puzzle.ideas.filter(({ tried }) => tried === null).sort((a, b) => a.groups.length - b.groups.length);
  const ofOneGroup = ideas.filter((idea) => idea.groups.length === 1 && idea.blocks.length);
  const known = puzzle.ideas.flatMap(({ tried }) => tried ?? []);
  const tried = open.size <= mostTried(puzzle) ? [...open] : known;
  return (
    firstStep(room, [...groups.map(lastRoom), ...ofOneGroup.map(tightFit), ...groups.map(wipe), ...ideas.map(tightFit)]) ??
    shortestStep(room, tried.map((at) => trial(at, false))) ??
    firstStep(room, known.map((at) => trial(at, true)))
  );
}
