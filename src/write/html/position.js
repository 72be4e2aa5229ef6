// What can be seen in a position: which squares are open, which queens clash, and which group is
// short of room.

const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];

/** A player's marks, as one of those three signs for each square. @typedef {string} Marks */

/** @type {(marks: Marks, squares: number[], sign: string) => Marks} */
const marked = (marks, squares, sign) => [...marks].map((old, at) => (squares.includes(at) ? sign : old)).join("");

/** @type {(marks: Marks, sign: string) => number[]} */
const squaresWith = (marks, sign) => [...marks].flatMap((own, at) => (own === sign ? [at] : []));

class Position {
  /** @param {Puzzle} puzzle @param {Marks} marks */
  constructor(puzzle, marks) {
    this.puzzle = puzzle;
    this.queens = new Set([...puzzle.fixed, ...squaresWith(marks, QUEEN)]);
    /** The squares of each group that has all its queens. */
    this.attacked = new Set(puzzle.groups.filter((group) => this.need(group) <= 0).flatMap(([, , , squares]) => squares));
    /** The squares that could still get a queen. */
    this.open = new Set(squaresWith(marks, EMPTY));
    [...puzzle.closed, ...this.queens, ...this.attacked].forEach((at) => this.open.delete(at));
    this.missing = puzzle.solution.length + puzzle.fixed.length - this.queens.size;
  }

  /** @param {Group} group */
  need([, limit, , squares]) {
    return squares.reduce((left, at) => left - Number(this.queens.has(at)), limit);
  }

  /** @param {Group} group */
  room([, , , squares]) {
    return squares.filter((at) => this.open.has(at));
  }

  /** The groups that have too many queens. Those with a name come first. */
  clashes() {
    return this.puzzle.groups.filter((group) => this.need(group) < 0).sort((a, b) => Number(!a[0]) - Number(!b[0]));
  }

  isWon() {
    return this.missing === 0 && this.clashes().length === 0;
  }

  /**
   * The groups that still need a queen, each with the number of open squares that it has to spare.
   */
  slacks() {
    const needed = this.puzzle.groups.filter((group) => group[2] && this.need(group) > 0);
    return needed.map((group) => ({ group, spare: this.room(group).length - this.need(group) }));
  }

  /** @param {number} at @returns {Position} */
  withQueen(at) {
    const next = Object.assign(Object.create(Position.prototype), this);
    [next.queens, next.open] = [new Set(this.queens).add(at), new Set(this.open)];
    const filled = this.puzzle.groups.filter((group) => group[3].includes(at) && next.need(group) === 0);
    [at, ...filled.flatMap(([, , , squares]) => squares)].forEach((taken) => next.open.delete(taken));
    return next;
  }

  /**
   * Places up to `links` queens that have no other square. If a group then lacks room, this gives those queens and
   * that group.
   * @param {number} links
   * @returns {{chain: number[], group: Group} | undefined}
   */
  failure(links = Infinity) {
    const slacks = this.slacks();
    const [short, tight] = [slacks.find(({ spare }) => spare < 0), slacks.find(({ spare }) => spare === 0)];
    if (short) return { chain: [], group: short.group };
    if (!tight || links === 0) return undefined;
    const [forced] = this.room(tight.group);
    const rest = this.withQueen(forced).failure(links - 1);
    return rest && { ...rest, chain: [forced, ...rest.chain] };
  }
}

/**
 * The rule that a group with too many queens breaks.
 * @type {(position: Position, group: Group) => string}
 */
function brokenRule(position, group) {
  const [[name, limit], noun] = [group, piece(position.puzzle)];
  const count = limit - position.need(group);
  if (!name) return `two ${noun}s touch`;
  return limit > 1 ? `${name} has ${count} stars, and takes ${limit}` : `${count > 2 ? count : "two"} queens share ${name}`;
}
