// What can be seen in a position: which squares are open, and which queens clash.

const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];

/** A player's marks, as one of those three signs for each square. @typedef {string} Marks */

/** @type {(marks: Marks, squares: number[], sign: string) => Marks} */
function marked(marks, squares, sign) {
  const signs = [...marks];
  squares.forEach((at) => (signs[at] = sign));
  return signs.join("");
}

/** @type {(marks: Marks, sign: string) => number[]} */
const squaresWith = (marks, sign) => [...marks].flatMap((own, at) => (own === sign ? [at] : []));

/** @type {(reason: string, rest?: Partial<Step>) => Step} */
const stepOf = (reason, rest) => ({ reason, targets: [], sign: EMPTY, named: [], outer: [], blocks: [], chain: [], ...rest });

class Position {
  /** @param {Puzzle} puzzle @param {Marks} marks */
  constructor(puzzle, marks) {
    this.puzzle = puzzle;
    this.queens = new Set([...puzzle.fixed, ...squaresWith(marks, QUEEN)]);
    /** How many more queens each group takes, by its index. */
    this.needs = puzzle.groups.map(([, limit, , squares]) => limit - squares.filter((at) => this.queens.has(at)).length);
    /** The squares of each group that has all its queens. */
    this.attacked = new Set(puzzle.groups.flatMap(([, , , squares], group) => (this.needs[group] <= 0 ? squares : [])));
    /** The squares that could still get a queen. */
    this.open = new Set(squaresWith(marks, EMPTY));
    [...puzzle.closed, ...this.queens, ...this.attacked].forEach((at) => this.open.delete(at));
    this.missing = puzzle.solution.length + puzzle.fixed.length - this.queens.size;
  }

  /** The groups that have too many queens. Those with a name come first. */
  clashes() {
    return this.puzzle.groups.filter((_, group) => this.needs[group] < 0).sort((a, b) => Number(!a[0]) - Number(!b[0]));
  }

  isWon() {
    return this.missing === 0 && this.clashes().length === 0;
  }
}

/**
 * The rule that a group with too many queens breaks.
 * @type {(position: Position, group: Group) => string}
 */
function brokenRule(position, [name, limit, , squares]) {
  const noun = piece(position.puzzle);
  const count = squares.filter((at) => position.queens.has(at)).length;
  if (!name) return `two ${noun}s touch`;
  return limit > 1 ? `${name} has ${count} stars, and takes ${limit}` : `${count > 2 ? count : "two"} queens share ${name}`;
}

/**
 * The hint for a position with a plain clash, if it has one. Of the queens in it, one that is in no solution is taken
 * back.
 * @type {(position: Position) => Step | undefined}
 */
function clashStep(position) {
  const [{ puzzle, queens }, [clash]] = [position, position.clashes()];
  if (!clash) return undefined;
  const [rule, named] = [brokenRule(position, clash), clash[3]];
  const isAttackedFromTheStart = (/** @type {number} */ at) => new Position(puzzle, EMPTY.repeat(puzzle.height * puzzle.width)).attacked.has(at);
  const own = named.filter((at) => queens.has(at) && !puzzle.fixed.includes(at));
  const wrong = own.find((at) => puzzle.dead.includes(at) || isAttackedFromTheStart(at));
  if (wrong === undefined) return stepOf(`${rule}, so take one back`, { named });
  return stepOf(`take back the ${piece(puzzle)} on ${nameOf(puzzle, wrong)}: ${rule}`, { named, targets: [wrong] });
}
