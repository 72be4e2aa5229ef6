// Draws a board, for playing or for printing. Its lines are borders and its signs are SVG, so that
// both survive forced colours, and a printer that leaves out backgrounds.

/**
 * What it takes to draw a board. Its coordinates count from `base`, or else from 1.
 * @typedef {Pick<Puzzle, "height" | "width" | "stars" | "regions" | "labels" | "colours" | "inks" | "fixed" | "closed" | "walls">
 *   & {base?: number}} Drawing
 */

/** @type {(parent: HTMLElement, tag: string, className: string, text?: string) => HTMLElement} */
function append(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/**
 * Shows one of the page's symbols on a square, or none if `sign` is empty.
 * @type {(square: HTMLElement, puzzle: Drawing, sign: string) => void}
 */
function showSign(square, puzzle, sign) {
  if (square.dataset.sign === sign) return;
  square.dataset.sign = sign;
  square.querySelector("svg")?.remove();
  const symbol = sign === "queen" || sign === "fixed" ? piece(puzzle) : sign;
  if (sign) square.insertAdjacentHTML("afterbegin", `<svg aria-hidden="true"><use href="#${symbol}"/></svg>`);
}

/** @type {(puzzle: Drawing, at: number) => string} */
function givenSign({ fixed, walls, closed }, at) {
  return fixed.includes(at) ? "fixed" : walls.includes(at) ? "wall" : closed.includes(at) ? "excluded" : "";
}

/**
 * The first square of each connected piece of a region.
 * @type {(puzzle: Drawing) => Set<number>}
 */
function firstsOfPieces(puzzle) {
  const { regions } = puzzle;
  const firsts = new Set(regions.keys());
  for (const first of firsts) {
    const reached = new Set([first]);
    reached.forEach((at) => neighbours(puzzle, at).forEach((next) => regions[next] === regions[first] && reached.add(next)));
    reached.forEach((at) => at !== first && firsts.delete(at));
  }
  return firsts;
}

/**
 * Frames a block of 2x2 round each of some sets of squares, in place of any earlier frames.
 * @type {(grid: HTMLElement, puzzle: Drawing, blocks: number[][]) => void}
 */
function drawBlocks(grid, puzzle, blocks) {
  grid.querySelectorAll(".block").forEach((frame) => frame.remove());
  for (const block of blocks) {
    const places = block.map((at) => placeOf(puzzle, at));
    const [row, col] = [puzzle.height, puzzle.width].map((side, axis) => Math.min(side - 2, ...places.map((place) => place[axis])));
    const frame = Object.assign(append(grid, "div", "block"), { ariaHidden: "true" });
    frame.style.cssText = `--row: ${row}; --col: ${col}`;
  }
}

/**
 * Draws a board with its coordinates, as an ARIA grid, and gives its squares.
 * @type {(parent: HTMLElement, puzzle: Drawing) => HTMLElement[]}
 */
function drawBoard(parent, puzzle) {
  const { height, width, regions, labels, colours, inks, base = 1 } = puzzle;
  const grid = Object.assign(append(parent, "div", "grid"), { role: "grid", ariaLabel: "Board" });
  grid.style.cssText = `--height: ${height}; --width: ${width}`;
  let line = Object.assign(append(grid, "div", "line"), { ariaHidden: "true" });
  for (let col = 0; col <= width; col++) append(line, "span", "coordinate", col ? `${col - 1 + base}` : "");
  const labelled = firstsOfPieces(puzzle);
  return Array.from({ length: height * width }, (_, at) => {
    const [[row, col], region] = [placeOf(puzzle, at), regions[at]];
    if (col === 0) {
      line = Object.assign(append(grid, "div", "line"), { role: "row", ariaHidden: "false" });
      append(line, "span", "coordinate", `${row + base}`).ariaHidden = "true";
    }
    const square = Object.assign(append(line, "div", "square"), { role: "gridcell", tabIndex: at ? -1 : 0 });
    const sides = {
      top: row === 0 || regions[at - width] !== region,
      left: col === 0 || regions[at - 1] !== region,
      bottom: row === height - 1,
      right: col === width - 1,
    };
    for (const [name, applies] of Object.entries(sides)) square.classList.toggle(name, applies);
    if (labels.length) square.style.cssText = `--colour: ${colours[region]}; --ink: ${inks[region]}`;
    else square.classList.toggle("dark", (row + col) % 2 === 1);
    if (labelled.has(at)) append(square, "span", "label", labels[region]);
    showSign(square, puzzle, givenSign(puzzle, at));
    return square;
  });
}

/**
 * Lists some signs with their meanings.
 * @type {(parent: HTMLElement, puzzle: Drawing, signs: [sign: string, meaning: string][]) => void}
 */
function drawKey(parent, puzzle, signs) {
  for (const [sign, meaning] of signs) {
    const entry = append(parent, "p", "key");
    showSign(append(entry, "span", "square"), puzzle, sign);
    entry.append(meaning);
  }
}
