// @ts-check
"use strict";

/**
 * @typedef {{queens: number[], dead: number[], reason: string}} Step
 * @typedef {{name: ?string, height: number, width: number, rule: string, regions: number[],
 *   labels: string[], colours: string[], inks: string[], fixed: number[], closed: number[], groups: number[][],
 *   stars: number, quotas: number[][], solution: number[], forced: number[], dead: number[],
 *   difficulty: ?string, steps: Step[]}} Puzzle
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Puzzle[]} */
const puzzles = JSON.parse(byId("data").textContent);

/** @type {(parent: HTMLElement, tag: string, className: string, text?: string) => HTMLElement} */
function append(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** @type {(puzzle: Puzzle, index: number) => string} */
const title = (puzzle, index) =>
  (puzzle.name ?? `Puzzle ${index + 1}`) + (puzzle.difficulty ? ` (${puzzle.difficulty})` : "");

/** @type {(puzzle: Puzzle) => string} */
const piece = (puzzle) => (puzzle.stars > 1 ? "star" : "queen");

/** @type {(puzzle: Puzzle) => string} */
function rules(puzzle) {
  const attacks = {
    touch: "No two share a row or a column, or touch, even at a corner.",
    torus: "No two share a row, a column or a diagonal, and diagonals wrap round the edges.",
    walls: "No two share a row, a column or a diagonal, unless a wall stands between them.",
  }[puzzle.rule] ?? "No two share a row, a column or a diagonal.";
  const count = puzzle.solution.length;
  const queens = `${count}${puzzle.fixed.length ? " more" : ""} ${piece(puzzle)}${count === 1 ? "" : "s"}`;
  if (puzzle.stars > 1) {
    const groups = puzzle.regions.length ? "row, column and region" : "row and column";
    const isFull = count + puzzle.fixed.length === puzzle.stars * Math.max(puzzle.height, puzzle.width, puzzle.labels.length);
    return `Place ${queens}, with ${isFull ? "" : "at most "}${puzzle.stars} in each ${groups}. No two touch, even at a corner.`;
  }
  return `Place ${queens}. ${attacks}${puzzle.regions.length ? " No two share a region." : ""}`;
}

/** @type {(square: HTMLElement, puzzle: Puzzle, hasQueen: boolean) => void} */
function showQueen(square, puzzle, hasQueen) {
  square.classList.toggle("queen", hasQueen);
  square.querySelector("svg")?.remove();
  if (hasQueen) square.insertAdjacentHTML("beforeend", `<svg aria-hidden="true"><use href="#${piece(puzzle)}"/></svg>`);
}

/**
 * Draws a board with its coordinates, and gives its squares.
 * @type {(parent: HTMLElement, puzzle: Puzzle, tag: string) => HTMLElement[]}
 */
function drawBoard(parent, puzzle, tag) {
  const { height, width, regions, labels, colours, inks, fixed, closed } = puzzle;
  const grid = append(append(parent, "div", "frame"), "div", "grid");
  grid.style.cssText = `--height: ${height}; --width: ${width}`;
  for (let col = -1; col < width; col++) append(grid, "span", "coordinate", col < 0 ? "" : `${col}`);
  return Array.from({ length: height * width }, (_, at) => {
    const [row, col, region] = [Math.floor(at / width), at % width, regions[at]];
    if (col === 0) append(grid, "span", "coordinate", `${row}`);
    const square = append(grid, tag, "square");
    const classes = {
      top: row === 0 || regions[at - width] !== region,
      left: col === 0 || regions[at - 1] !== region,
      bottom: row === height - 1,
      right: col === width - 1,
      dark: (row + col) % 2 === 1,
      fixed: fixed.includes(at),
      closed: closed.includes(at),
    };
    for (const [name, applies] of Object.entries(classes)) square.classList.toggle(name, applies);
    if (regions.length) square.style.cssText = `--colour: ${colours[region]}; color: ${inks[region]}`;
    if (regions.length && classes.top && classes.left) append(square, "span", "label", labels[region]);
    showQueen(square, puzzle, classes.fixed);
    return square;
  });
}

/** @type {() => void} */
function drawForPrint() {
  if (byId("puzzles").firstChild) return;
  puzzles.forEach((puzzle, index) => {
    for (const sheet of ["puzzles", "solutions"]) {
      const figure = append(byId(sheet), "figure", "");
      const caption = append(figure, "figcaption", "", `${index + 1}. ${title(puzzle, index)}`);
      const squares = drawBoard(figure, puzzle, "div");
      if (sheet === "puzzles") append(caption, "small", "", rules(puzzle));
      else puzzle.solution.forEach((at) => showQueen(squares[at], puzzle, true));
    }
  });
}

// A long batch is drawn only if it is printed.
if (puzzles.length <= 50) drawForPrint();
addEventListener("beforeprint", drawForPrint);
