// Answers the one question that every step rests on: has a group room for the queens that it needs?
// A group is given by its index.

/** The most branches that go on one such question. Only groups that need many stars come near it. */
const MAX_BRANCHES = 1000;

/** A position as deduction sees it. It never changes: each move gives a new one. */
class Room {
  /**
   * @param {Puzzle} puzzle @param {number[][]} homes The groups of each square.
   * @param {number[]} needs @param {Set<number>} open
   */
  constructor(puzzle, homes, needs, open) {
    this.puzzle = puzzle;
    this.homes = homes;
    this.needs = needs;
    this.open = open;
  }

  /** @param {Position} position */
  static of({ puzzle, needs, open }) {
    /** @type {number[][]} */
    const homes = Array.from({ length: puzzle.height * puzzle.width }, () => []);
    puzzle.groups.forEach(([, , , squares], group) => squares.forEach((at) => homes[at].push(group)));
    return new Room(puzzle, homes, needs, open);
  }

  /** @param {{targets: number[], sign: string}} move */
  after({ targets, sign }) {
    const next = new Room(this.puzzle, this.homes, [...this.needs], new Set(this.open));
    for (const at of targets) {
      next.open.delete(at);
      const filled = sign === QUEEN ? this.homes[at].filter((group) => --next.needs[group] === 0) : [];
      filled.forEach((group) => this.puzzle.groups[group][3].forEach((taken) => next.open.delete(taken)));
    }
    return next;
  }

  /** The groups that must get another queen. */
  unfilled() {
    return [...this.needs.keys()].filter((group) => this.puzzle.groups[group][2] && this.needs[group] > 0);
  }

  /** @param {number[]} groups */
  need(groups) {
    return groups.reduce((sum, group) => sum + this.needs[group], 0);
  }

  /** The open squares of a group. @param {number} group */
  left(group) {
    return this.puzzle.groups[group][3].filter((at) => this.open.has(at));
  }

  /**
   * One way to give `group` its queens on some `squares`, or undefined if they have too little room. If that is too hard
   * to tell, the way is empty, and nothing follows from it.
   * @param {number} group
   */
  way(group, squares = this.left(group)) {
    let branches = MAX_BRANCHES;
    /** @type {(squares: number[]) => number[] | undefined} */
    const fill = (squares) => {
      const need = this.needs[group];
      if (need <= 0) return [];
      const left = squares.filter((at) => this.homes[at].every((home) => this.needs[home] > 0));
      for (const [index, at] of left.entries()) {
        if (need === 1) return [at];
        if (this.blockCount(left.slice(index)) < need) return undefined;
        const rest = --branches < 0 ? [] : this.supposing(at, () => fill(left.slice(index + 1)));
        if (rest) return [at, ...rest];
      }
      return undefined;
    };
    const way = fill(squares);
    return branches < 0 ? [] : way;
  }

  /**
   * What `ask` gives while a queen stands on `at`.
   * @template T @param {number} at @param {() => T} ask
   */
  supposing(at, ask) {
    this.homes[at].forEach((group) => this.needs[group]--);
    const answer = ask();
    this.homes[at].forEach((group) => this.needs[group]++);
    return answer;
  }

  /** How many blocks of 2x2 cover some squares, which is at least as many stars as fit. @param {number[]} squares */
  blockCount(squares) {
    const left = new Set(squares);
    let count = 0;
    for (const first of left) {
      const blocks = this.homes[first].map((home) => this.puzzle.groups[home]).filter(([, limit]) => limit === 1);
      const parts = blocks.map(([, , , block]) => block.filter((at) => left.has(at)));
      parts.reduce((best, part) => (part.length > best.length ? part : best), [first]).forEach((at) => left.delete(at));
      count++;
    }
    return count;
  }

  /** The squares that are in every way to fill a group. @param {number} group */
  forced(group) {
    const left = this.left(group);
    return (this.way(group, left) ?? []).filter((at) => !this.way(group, left.filter((other) => other !== at)));
  }

  /** The squares on which a queen would leave a group too little room. @param {number} group */
  wiping(group) {
    const left = this.left(group);
    const known = this.way(group, left) ?? [];
    const fits = (/** @type {number} */ at) => (/** @type {number[]} */ squares) =>
      this.supposing(at, () => this.way(group, squares.filter((other) => other !== at)));
    return known.length ? [...this.open].filter((at) => ![known, left].some(fits(at))) : [];
  }
}
