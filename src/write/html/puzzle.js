// The puzzles of a page, and the words for them. A square is the number `row * width + col`.
"use strict";

/**
 * Squares that take no more than `limit` queens. A needed group must get that many. A group with no name is a few
 * squares that touch.
 * @typedef {[name: string, limit: number, isNeeded: boolean, squares: number[]]} Group
 */
/**
 * What it takes to find one of the library's harder steps again, in whatever position the player has. That is some
 * `groups` with the `outer` ones that they lie in, or with the `blocks` of 2x2 that they fit in, or a square that is
 * `tried`. A group is given by its index.
 * @typedef {{groups: number[], outer: number[], blocks: number[][], tried: ?number}} Idea
 */
/**
 * A reason, and a move that writes `sign` on the `targets`. With no targets there is no move. `named` and `outer` have
 * the squares of two sets of groups, `blocks` those of each block that is counted, and `chain` the queens that a
 * trial forces.
 * @typedef {{reason: string, targets: number[], sign: string, named: number[], outer: number[], blocks: number[][],
 *   chain: number[]}} Step
 */
/**
 * `closed` has the squares that take no queen, among them the `walls`. `forced` and `dead` have those that are in
 * every solution, and in none.
 * @typedef {{name: ?string, height: number, width: number, rule: string, stars: number, regions: number[],
 *   labels: string[], colours: string[], inks: string[], fixed: number[], closed: number[], walls: number[],
 *   groups: Group[], solution: number[], forced: number[], dead: number[], difficulty: ?string,
 *   ideas: Idea[]}} Puzzle
 */
/** @typedef {Puzzle | {name: ?string, obstacle: string}} Entry */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(entry: Entry) => entry is Puzzle} */
const isPlayable = (entry) => "ideas" in entry;

/** @type {(text: string) => string} */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** @type {(puzzle: {stars: number}) => string} */
const piece = (puzzle) => (puzzle.stars > 1 ? "star" : "queen");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(puzzle: {width: number}, at: number) => [row: number, col: number]} */
const placeOf = (puzzle, at) => [Math.floor(at / puzzle.width), at % puzzle.width];

/** @type {(puzzle: {width: number}, at: number) => string} */
function nameOf(puzzle, at) {
  const [row, col] = placeOf(puzzle, at);
  return `R${row + 1}C${col + 1}`;
}

/**
 * The squares above, below and beside one.
 * @type {(puzzle: {height: number, width: number}, at: number) => number[]}
 */
function neighbours({ height, width }, at) {
  const beside = [at % width > 0 ? at - 1 : -1, (at + 1) % width > 0 ? at + 1 : -1];
  return [at - width, ...beside, at + width].filter((other) => other >= 0 && other < height * width);
}

/**
 * For example, "Puzzle 7, medium".
 * @type {(entry: Entry, index: number) => string}
 */
function caption(entry, index) {
  const grade = isPlayable(entry) ? entry.difficulty : "cannot be played";
  return [`Puzzle ${index + 1}${entry.name ? `: ${entry.name}` : ""}`, grade].filter(Boolean).join(", ");
}

/** @type {(puzzle: Puzzle) => string} */
function goal(puzzle) {
  const { height, width, stars, labels, fixed, solution, rule } = puzzle;
  const pieces = counted(solution.length, `${fixed.length ? "more " : ""}${piece(puzzle)}`);
  const isFull = [height, width, labels.length || height].every((count) => count * stars === solution.length + fixed.length);
  const groups = labels.length ? "row, column and region" : "row and column";
  const share = `${isFull ? "" : "at most "}${stars > 1 ? stars : "one"} in each ${groups}`;
  const regions = labels.length ? " No two may share a region." : "";
  return {
    touch: `Place ${pieces}, with ${share}. No two may touch, even at a corner.`,
    torus: `Place ${pieces}, with ${share}. No two may share a diagonal, and diagonals wrap round the edges.`,
    walls: `Place ${pieces}. No two may share a row, a column or a diagonal, unless a wall stands between them.${regions}`,
  }[rule] ?? `Place ${pieces}, with ${share}. No two may share a diagonal.`;
}

/**
 * The signs that a puzzle starts with, and what each means.
 * @type {(puzzle: Puzzle) => [sign: string, meaning: string][]}
 */
function givenSigns(puzzle) {
  /** @type {[number, string, string][]} */
  const signs = [
    [puzzle.fixed.length, "fixed", `A dark ${piece(puzzle)} is given, and cannot be moved.`],
    [puzzle.walls.length, "wall", "A wall takes no queen, and stops an attack."],
    [puzzle.closed.length - puzzle.walls.length, "excluded", `An excluded square takes no ${piece(puzzle)}, but attacks pass over it.`],
  ];
  return signs.filter(([count]) => count > 0).map(([, sign, meaning]) => [sign, meaning]);
}
