// What the mouse, a finger, the keys and the buttons do.

/** The square that the last move crossed by a click, so that a second click can amend it. */
let justCrossed = -1;
/**
 * The pointer that is down: the square where it last was, the sign that it wipes out, and whether
 * it has moved or marked.
 */
let drag = /** @type {{at: number, from: string, hasMoved: boolean, hasMarked: boolean} | undefined} */ (undefined);

/**
 * Acts on the newest position of the game on show, and shows the result.
 * @type {(action: (game: Game) => void) => void}
 */
function play(action) {
  if (!game) return;
  game.catchUp();
  action(game);
  show();
}

/** @type {(action: (game: Game) => void) => void} */
function playAfresh(action) {
  justCrossed = -1;
  play(action);
}

/** From empty to a cross, to a queen, and to empty again. @type {(at: number) => void} */
const cycle = (at) =>
  play((game) => {
    const sign = { [EMPTY]: CROSS, [CROSS]: QUEEN }[game.marks[at]] ?? EMPTY;
    game.write([at], sign, sign === QUEEN && justCrossed === at);
    justCrossed = sign === CROSS ? at : -1;
  });

/** @type {(at: number, sign: string) => void} */
const toggle = (at, sign) => playAfresh((game) => game.write([at], game.marks[at] === sign ? EMPTY : sign));
const undo = () => playAfresh((game) => game.undo());

/** The first press shows the reason, and the second makes the move. */
const hint = () =>
  playAfresh((game) => {
    if (game.hint?.targets.length) game.write(game.hint.targets, game.hint.sign);
    else if (game.state !== "solved") game.hint = findHint(game.puzzle, game.marks);
  });

const reset = () =>
  playAfresh((game) => {
    if (game.state === "solved") game.setClock(0);
    game.write([...squares.keys()], EMPTY);
  });

/** @type {(target: EventTarget | null) => number} */
const squareAt = (target) => squares.findIndex((square) => square.contains(/** @type {Node} */ (target)));

/** Only one square at a time is a stop for the tab key. It is the cursor. */
const cursor = () => squares.findIndex((square) => square.tabIndex === 0);

byId("board").addEventListener("focusin", ({ target }) => squares.forEach((square) => (square.tabIndex = square === target ? 0 : -1)));

byId("board").addEventListener("pointerdown", ({ target, button, isPrimary }) => {
  const at = squareAt(target);
  const from = game?.marks[at] === CROSS ? CROSS : EMPTY;
  drag = button === 0 && isPrimary && at >= 0 ? { at, from, hasMoved: false, hasMarked: false } : undefined;
});

// A drag crosses the squares that it passes, or rubs crosses out if it starts on one. It is one
// move.
byId("board").addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
  const [held, at] = [drag, buttons === 1 ? squareAt(document.elementFromPoint(clientX, clientY)) : -1];
  if (!held || at < 0 || at === held.at) return;
  playAfresh((game) => {
    // A quick pointer jumps, so the squares between are filled in.
    const [[row, col], [lastRow, lastCol]] = [held.at, at].map((end) => placeOf(game.puzzle, end));
    const steps = Math.max(Math.abs(lastRow - row), Math.abs(lastCol - col));
    const along = (/** @type {number} */ step) =>
      Math.round(row + ((lastRow - row) * step) / steps) * game.puzzle.width + Math.round(col + ((lastCol - col) * step) / steps);
    const [passed, before] = [Array.from({ length: steps + 1 }, (_, step) => along(step)), game.marks];
    game.write(passed.filter((square) => before[square] === held.from), held.from === CROSS ? EMPTY : CROSS, held.hasMarked);
    Object.assign(held, { at, hasMoved: true, hasMarked: held.hasMarked || game.marks !== before });
  });
});

byId("board").addEventListener("click", ({ target }) => {
  if (!drag?.hasMoved && squareAt(target) >= 0) cycle(squareAt(target));
  drag = undefined;
});

byId("board").addEventListener("contextmenu", (event) => {
  if (squareAt(event.target) < 0) return;
  event.preventDefault();
  toggle(squareAt(event.target), QUEEN);
});

addEventListener("keydown", (event) => {
  if (!game || event.altKey) return;
  const [at, { width }, key] = [cursor(), game.puzzle, event.key.toLowerCase()];
  const [col, isOnBoard] = [at % width, event.target === document.body || squareAt(event.target) >= 0];
  const go = (/** @type {number} */ to) => () => (squares[to] ?? squares[at]).focus();
  const mark = (/** @type {() => void} */ action) => () => [go(at), action].forEach((part) => event.repeat || part());
  /** @type {Record<string, () => void>} */
  const actions = event.ctrlKey || event.metaKey
    ? event.shiftKey ? {} : { z: undo, home: go(0), end: go(squares.length - 1) }
    : event.target === choice ? {} : {
      arrowup: go(at - width), arrowdown: go(at + width),
      arrowleft: go(col > 0 ? at - 1 : at), arrowright: go(col < width - 1 ? at + 1 : at),
      home: go(at - col), end: go(at - col + width - 1),
      x: mark(() => toggle(at, CROSS)), q: mark(() => toggle(at, QUEEN)), u: undo, h: () => event.repeat || hint(),
      ...(isOnBoard && { " ": mark(() => cycle(at)), enter: mark(() => cycle(at)) }),
    };
  if (!Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key]();
});

byId("undo").onclick = undo;
byId("reset").onclick = reset;
// The second click of a double click would make the move before its reason could be read.
byId("hint").onclick = ({ detail }) => detail > 1 || hint();
choice.onchange = () => choose(choice.selectedIndex);
byId("next").onclick = () => {
  choose(nextChoice());
  squares[0]?.focus();
};

/** @type {(isDark: boolean) => void} */
function showTheme(isDark) {
  document.documentElement.classList.toggle("night", isDark);
  byId("theme").ariaPressed = `${isDark}`;
}
showTheme(Boolean(load("queensat:dark") ?? matchMedia("(prefers-color-scheme: dark)").matches));
byId("theme").onclick = () => {
  showTheme(byId("theme").ariaPressed !== "true");
  save("queensat:dark", byId("theme").ariaPressed === "true");
};
