const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];
const choice = /** @type {HTMLSelectElement} */ (byId("choice"));

/** @type {Puzzle} */
let puzzle;
/** @type {HTMLElement[]} */
let squares;
/** Each position so far, as a sign for each square. @type {string[]} */
let positions;

/** @type {(puzzle: Puzzle) => string} */
function keyOf({ height, width, rule, regions, fixed, closed, solution, stars }) {
  // The key of a game with one star must stay as it is, or saved games would be lost.
  const parts = [height, width, rule, regions, fixed, closed, solution.length, ...(stars > 1 ? [stars] : [])];
  return `queensat:${JSON.stringify(parts)}`;
}
const choiceKey = `${keyOf(puzzles[0])}:of ${puzzles.length}`;

/**
 * Stores `value` if there is one, and gives what is stored. A browser may refuse.
 * @type {(key: string, value?: unknown) => any}
 */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {() => string} */
const now = () => positions[positions.length - 1];
/** @type {(at: number) => boolean} */
const hasQueen = (at) => now()[at] === QUEEN || puzzle.fixed.includes(at);
/** @type {(at: number) => string} */
const nameOf = (at) => `${Math.floor(at / puzzle.width)},${at % puzzle.width}`;

/**
 * The squares of the groups and quotas whose queens are `surplus` or more above their limit. With 0, those are full.
 * @type {(isQueen: (at: number) => boolean, surplus: number) => number[]}
 */
function filled(isQueen, surplus) {
  const over = (/** @type {number[][]} */ groups, /** @type {number} */ limit) =>
    groups.filter((group) => group.filter(isQueen).length >= limit + surplus).flat();
  return [...over(puzzle.groups, 1), ...over(puzzle.quotas, puzzle.stars)];
}

/** @type {(message?: string, hinted?: number[]) => void} */
function show(message = "", hinted = []) {
  const clashes = new Set(filled(hasQueen, 1).filter(hasQueen));
  const missing = puzzle.solution.length - [...now()].filter((sign) => sign === QUEEN).length;
  const isWon = missing === 0 && clashes.size === 0;
  squares.forEach((square, at) => {
    showQueen(square, puzzle, hasQueen(at));
    const classes = { cross: now()[at] === CROSS, clash: clashes.has(at), hinted: hinted.includes(at) };
    for (const [name, applies] of Object.entries(classes)) square.classList.toggle(name, applies);
    const states = ["fixed", "queen", "cross", "closed", "clash"].filter((name) => square.classList.contains(name));
    const region = puzzle.regions.length ? [`region ${puzzle.labels[puzzle.regions[at]]}`] : [];
    square.ariaLabel = [nameOf(at), ...region, ...states].join(" ").replace("queen", piece(puzzle));
  });
  byId("board").classList.toggle("won", isWon);
  byId("undo").toggleAttribute("disabled", positions.length === 1);
  const state = clashes.size ? `The striped ${piece(puzzle)}s clash.` : missing > 0 ? `${missing} to place.` : `Too many ${piece(puzzle)}s.`;
  byId("message").textContent = isWon ? "Solved. Well done!" : message || state;
  stored(keyOf(puzzle), positions);
}

/** @type {(targets: number[], sign: string) => void} */
function write(targets, sign) {
  const isOpen = (/** @type {number} */ at) => !puzzle.fixed.includes(at) && !puzzle.closed.includes(at);
  const next = [...now()].map((old, at) => (targets.includes(at) && isOpen(at) ? sign : old)).join("");
  if (next !== now()) positions.push(next);
  show();
}

/** @type {() => void} */
function undo() {
  if (positions.length > 1) positions.pop();
  show();
}

/** Points out a mistake, or else makes the first step that is still to do. @type {() => void} */
function hint() {
  const [attacked, taken] = [hasQueen, (/** @type {number} */ at) => puzzle.fixed.includes(at)].map((isQueen) => new Set(filled(isQueen, 0)));
  const isBad = (/** @type {number} */ at) => puzzle.dead.includes(at) || taken.has(at);
  const wrong = squares.findIndex((_, at) => now()[at] === QUEEN && isBad(at));
  const crossed = puzzle.forced.find((at) => now()[at] === CROSS);
  if (wrong >= 0) return show(`Take back the ${piece(puzzle)} on ${nameOf(wrong)}: no solution has it.`, [wrong]);
  if (crossed !== undefined) return show(`Take back the cross on ${nameOf(crossed)}.`, [crossed]);
  for (const { queens, dead, reason } of puzzle.steps) {
    const targets = [...queens.filter((at) => !hasQueen(at)), ...dead.filter((at) => now()[at] === EMPTY && !attacked.has(at))];
    if (targets.length) {
      write(targets, queens.length ? QUEEN : CROSS);
      return show(`${reason[0].toUpperCase()}${reason.slice(1)}.`, [...queens, ...dead]);
    }
  }
  show("This puzzle has several solutions, and no further step is forced.");
}

/** Only one square at a time is a stop for the tab key. @type {(at: number) => void} */
function rove(at) {
  squares.forEach((square, other) => (square.tabIndex = other === at ? 0 : -1));
}

/** @type {(event: KeyboardEvent, at: number) => void} */
function press(event, at) {
  const col = at % puzzle.width;
  const go = (/** @type {number} */ to) => () => squares[to]?.focus();
  const toggle = (/** @type {string} */ sign) => () => write([at], now()[at] === sign ? EMPTY : sign);
  const action = {
    arrowup: go(at - puzzle.width), arrowdown: go(at + puzzle.width),
    arrowleft: go(col > 0 ? at - 1 : at), arrowright: go(col < puzzle.width - 1 ? at + 1 : at),
    x: toggle(CROSS), q: toggle(QUEEN), u: undo, h: hint,
  }[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}

/** @type {(index: number) => void} */
function openPuzzle(index) {
  puzzle = puzzles[index];
  choice.selectedIndex = index;
  stored(choiceKey, index);
  document.title = byId("name").textContent = title(puzzle, index);
  document.querySelectorAll(".piece").forEach((word) => (word.textContent = piece(puzzle)));
  byId("rules").textContent = rules(puzzle);
  byId("board").replaceChildren();
  squares = drawBoard(byId("board"), puzzle, "button");
  squares.forEach((square, at) => {
    square.onclick = () => write([at], now()[at] === EMPTY ? CROSS : now()[at] === CROSS ? QUEEN : EMPTY);
    square.onkeydown = (event) => press(event, at);
    square.onfocus = () => rove(at);
  });
  rove(0);
  const saved = stored(keyOf(puzzle));
  positions = saved?.[0]?.length === squares.length ? saved : [EMPTY.repeat(squares.length)];
  show();
}

choice.append(...puzzles.map((each, index) => new Option(`${index + 1}. ${title(each, index)}`)));
choice.hidden = puzzles.length === 1;
choice.onchange = () => openPuzzle(choice.selectedIndex);
byId("undo").onclick = undo;
byId("reset").onclick = () => write([...squares.keys()], EMPTY);
byId("hint").onclick = hint;
const lastChoice = stored(choiceKey);
openPuzzle(puzzles[lastChoice] ? lastChoice : 0);
