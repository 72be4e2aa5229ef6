// The games in play: their moves, their clocks, and what the page shows of them.

class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** Every position so far. @type {Marks[]} */
    this.history = [EMPTY.repeat(puzzle.height * puzzle.width)];
    /** What the storage held when this tab last looked. */
    this.seen = "";
    this.clockKey = `${keyOf(puzzle)}:seconds`;
    this.seconds = 0;
    /** @type {Hint | undefined} */
    this.hint = undefined;
    this.catchUp();
  }

  get marks() {
    return this.history[this.history.length - 1];
  }

  get state() {
    if (/^\.*$/.test(this.marks)) return "";
    return new Position(this.puzzle, this.marks).isWon() ? "solved" : "begun";
  }

  /**
   * Takes up any moves that another tab has made. Every move does so first, and so none is ever
   * overwritten.
   */
  catchUp() {
    const stored = loadGame(this.puzzle);
    if (stored && `${stored}` !== this.seen) [this.history, this.seen, this.hint] = [stored, `${stored}`, undefined];
    this.seconds = Number(load(this.clockKey) ?? this.seconds) || 0;
  }

  /**
   * Writes `sign` on those of the `squares` that a player may mark. If it `amends` the last move, one undo takes back both.
   * @param {number[]} squares @param {string} sign
   */
  write(squares, sign, amends = false) {
    const marks = marked(this.marks, squares.filter((at) => !givenSign(this.puzzle, at)), sign);
    if (marks === this.marks) return;
    if (amends && this.history.length > 1) this.history.pop();
    if (marks !== this.marks) this.history.push(marks);
    this.store();
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    this.store();
  }

  /** @param {number} seconds */
  setClock(seconds) {
    this.seconds = seconds;
    save(this.clockKey, seconds);
  }

  store() {
    byId("warning").hidden = saveGame(this.puzzle, this.history);
    [this.seen, this.hint] = [`${loadGame(this.puzzle)}`, undefined];
  }
}

const games = entries.map((entry) => (isPlayable(entry) ? new Game(entry) : undefined));
const choice = /** @type {HTMLSelectElement} */ (byId("choice"));
const choiceKey = `${puzzles.length ? keyOf(puzzles[0]) : "queensat"}:of ${entries.length}`;
/** The game on show, unless its problem cannot be played. @type {Game | undefined} */
let game;
/** @type {HTMLElement[]} */
let squares = [];

/** @type {(index: number) => void} */
function showChoice(index) {
  const state = games[index]?.state ?? "";
  choice.options[index].text = `${caption(index)}${state && ` (${state})`}${state === "solved" ? " ✓" : ""}`;
}

/** @type {() => void} */
function showClock() {
  const seconds = game?.seconds ?? 0;
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @type {(game: Game, position: Position) => void} */
function showSquares({ puzzle, marks, hint }, position) {
  const broken = new Set(position.clashes().flatMap(([, , , members]) => members));
  const [named, targets] = [new Set(hint?.named), new Set(hint?.targets)];
  squares.forEach((square, at) => {
    const own = { [QUEEN]: "queen", [CROSS]: "cross" }[marks[at]] ?? (position.attacked.has(at) ? "attacked" : "");
    const [sign, link] = [givenSign(puzzle, at) || own, (hint?.chain.indexOf(at) ?? -1) + 1];
    showSign(square, puzzle, sign);
    const states = { clash: broken.has(at) && position.queens.has(at), named: named.has(at), ringed: targets.has(at) };
    for (const [name, applies] of Object.entries({ ...states, broken: broken.has(at), link })) square.classList.toggle(name, Boolean(applies));
    square.dataset.link = link ? `${link}` : "";
    const [[row, col], region] = [placeOf(puzzle, at), puzzle.labels[puzzle.regions[at]]];
    const content = { queen: piece(puzzle), fixed: `given ${piece(puzzle)}` }[sign] ?? (sign || "open");
    const notes = [states.clash && "clash", states.named && "in the hint", states.ringed && "ringed", link && `link ${link}`];
    square.ariaLabel = [`row ${row + 1}, column ${col + 1}`, region && `region ${region}`, content, ...notes].filter(Boolean).join(", ");
  });
}

/** @type {(game: Game, position: Position) => string} */
function verdict({ puzzle, hint, state }, position) {
  const [[clash], { missing }] = [position.clashes(), position];
  if (state === "solved") return games.length > 1 && nextChoice() < 0 ? "Solved, and so are all the others. Well done!" : "Solved. Well done!";
  if (hint) return sentence(hint.reason);
  if (clash) return sentence(brokenRule(position, clash));
  if (missing < 0) return `There are too many ${piece(puzzle)}s.`;
  return state ? `${counted(missing, piece(puzzle))} to place.` : goal(puzzle);
}

/** @type {() => void} */
function show() {
  const isWon = game?.state === "solved";
  if (game) {
    const position = new Position(game.puzzle, game.marks);
    showSquares(game, position);
    byId("message").textContent = verdict(game, position);
  }
  byId("board").className = isWon ? "won" : game?.hint?.named.length ? "hinting" : "";
  // A button that is really disabled would drop the focus.
  byId("undo").ariaDisabled = `${!game || game.history.length === 1}`;
  byId("reset").ariaDisabled = `${!game?.state}`;
  byId("hint").ariaDisabled = `${!game || isWon}`;
  byId("hint").textContent = game?.hint?.targets.length ? "Do it" : "Hint";
  const hasNext = (!game || isWon) && nextChoice() >= 0;
  if (!hasNext && document.activeElement === byId("next")) byId("hint").focus();
  byId("next").hidden = !hasNext;
  showChoice(choice.selectedIndex);
  showClock();
}

/**
 * The next puzzle that is not solved, going round from the one on show, or -1.
 * @type {() => number}
 */
function nextChoice() {
  const later = games.map((_, step) => (choice.selectedIndex + step) % games.length).slice(1);
  return later.find((index) => games[index] && games[index].state !== "solved") ?? -1;
}

/** @type {(index: number) => void} */
function choose(index) {
  const entry = entries[index];
  [choice.selectedIndex, game] = [index, games[index]];
  game?.catchUp();
  byId("warning").hidden = save(choiceKey, index);
  byId("name").textContent = caption(index);
  byId("board").replaceChildren();
  byId("rules").replaceChildren();
  squares = [];
  if (isPlayable(entry)) {
    squares = drawBoard(byId("board"), entry);
    squares.forEach((square, at) => (square.tabIndex = at ? -1 : 0));
    append(byId("rules"), "p", "", `${goal(entry)} Rows and columns count from 1, so R2C5 is row 2, column 5.`);
    drawKey(byId("rules"), entry, [
      ["cross", `A cross is your own note that a square has no ${piece(entry)}.`],
      ["attacked", `A shaded square with a dot is ruled out by a ${piece(entry)} on the board.`],
      ...givenSigns(entry),
    ]);
  } else {
    byId("message").textContent = `This puzzle cannot be played: ${entry.obstacle}.`;
  }
  document.querySelectorAll(".piece").forEach((word) => (word.textContent = game ? piece(game.puzzle) : "queen"));
  show();
}

document.title = byId("title").textContent = title;
choice.append(...entries.map(() => new Option()));
entries.forEach((_, index) => showChoice(index));
[choice.hidden, byId("name").hidden] = [entries.length === 1, entries.length > 1];
const lastChoice = Number(load(choiceKey));
choose(entries[lastChoice] ? lastChoice : 0);

addEventListener("storage", ({ key }) => {
  const changed = games.flatMap((each, index) => (each && keyOf(each.puzzle) === key ? [index] : []));
  changed.forEach((index) => games[index]?.catchUp());
  changed.forEach(showChoice);
  if (changed.length) show();
});

// The clock runs from the first move, while the page is in sight. If another tab has moved it on,
// this one only follows.
setInterval(() => {
  if (document.hidden || game?.state !== "begun") return;
  const stored = byId("warning").hidden ? load(game.clockKey) : null;
  if (typeof stored === "number" && stored !== game.seconds) game.seconds = stored;
  else game.setClock(game.seconds + 1);
  showClock();
}, 1000);
