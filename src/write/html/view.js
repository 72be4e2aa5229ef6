// What the page shows of its games, and which of them is on show.

/** @typedef {(puzzle: Puzzle, marks: Marks) => Step[] | Promise<Step[]>} Adviser */

const choice = /** @type {HTMLSelectElement} */ (byId("choice"));
/** The puzzles of the page, a game for each that can be played, and the index of the one on show. */
const shelf = {
  entries: /** @type {Entry[]} */ ([]),
  games: /** @type {(Game | undefined)[]} */ ([]),
  chosen: 0,
  key: "",
  /** What gives the hint for a position that has no clash. @type {Adviser} */
  adviser: () => [],
};
/** The game on show, unless its problem cannot be played. @type {Game | undefined} */
let game;
/** @type {HTMLElement[]} */
let squares = [];

/** @type {(index: number) => void} */
function showChoice(index) {
  const state = shelf.games[index]?.state ?? "";
  choice.options[index].text = `${caption(shelf.entries[index], index)}${state && ` (${state})`}${state === "solved" ? " ✓" : ""}`;
}

/** @type {() => void} */
function showClock() {
  const seconds = game?.seconds ?? 0;
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * Draws some `marks` of a game. The steps of a hint that have been read are on top of them, in pencil.
 * @type {(game: Game, marks: Marks) => void}
 */
function showSquares({ puzzle, hint, step, stepIndex }, marks) {
  const drawn = hint.slice(0, stepIndex).reduce((drawn, { targets, sign }) => marked(drawn, targets, sign), marks);
  const position = new Position(puzzle, drawn);
  const broken = new Set(position.clashes().flatMap(([, , , members]) => members));
  const [named, outer, targets] = [step?.named, step?.outer, step?.targets].map((list) => new Set(list));
  const [suspect] = hint.length > 1 ? hint[hint.length - 1].targets : [];
  squares.forEach((square, at) => {
    const own = { [QUEEN]: "queen", [CROSS]: "cross" }[drawn[at]] ?? (position.attacked.has(at) ? "attacked" : "");
    const [sign, link] = [givenSign(puzzle, at) || own, (step?.chain.indexOf(at) ?? -1) + 1];
    showSign(square, puzzle, sign);
    const clash = broken.has(at) && position.queens.has(at);
    const states = { clash, named: named.has(at), dotted: outer.has(at), ringed: targets.has(at), pencil: drawn[at] !== marks[at], suspect: at === suspect };
    for (const [name, applies] of Object.entries({ ...states, broken: broken.has(at), link })) square.classList.toggle(name, Boolean(applies));
    square.dataset.link = link ? `${link}` : "";

    const [[row, col], region] = [placeOf(puzzle, at), puzzle.labels[puzzle.regions[at]]];
    const content = { queen: piece(puzzle), fixed: `given ${piece(puzzle)}` }[sign] ?? (sign || "open");
    const notes = [states.pencil && "in pencil", clash && "clash", states.named && "in the hint", states.dotted && "dotted", states.ringed && "ringed"];
    square.ariaLabel = [`row ${row + 1}, column ${col + 1}`, region && `region ${region}`, content, ...notes, link && `link ${link}`].filter(Boolean).join(", ");
  });
  drawBlocks(/** @type {HTMLElement} */ (byId("board").firstChild), puzzle, step?.blocks ?? []);
}

/**
 * The words of a hint's step, and the label of the button that makes its move.
 * @type {(game: Game, step: Step) => [message: string, button: string]}
 */
function wording({ puzzle, marks, hint, stepIndex }, { reason, targets, sign }) {
  const ringed = `the ringed square${targets.length > 1 ? "s" : ""}`;
  const move = sign === QUEEN ? `${ringed} get${targets.length > 1 ? "" : "s"} a ${piece(puzzle)}` : `cross off ${ringed}`;
  const [wrong] = hint[hint.length - 1].targets;
  if (stepIndex < hint.length - 1) {
    const suspect = wrong === undefined ? "a move" : `the ${marks[wrong] === QUEEN ? piece(puzzle) : "cross"} on ${nameOf(puzzle, wrong)}`;
    return [sentence(`why ${suspect} is wrong, step ${stepIndex + 1} of ${hint.length}: ${reason}. So in pencil, ${move}`), "Go on"];
  }
  if (!targets.length) return [sentence(reason), "Hint"];
  if (sign === EMPTY) return [sentence(reason), "Take back"];
  return [sentence(`${reason}. So ${move}`), sign === QUEEN ? "Place" : "Cross off"];
}

/** @type {(game: Game) => string} */
function verdict({ puzzle, marks, state }) {
  const position = new Position(puzzle, marks);
  const [[clash], { missing }] = [position.clashes(), position];
  const taps = marks.includes(QUEEN) ? "" : ` Tap once for a cross, and twice for a ${piece(puzzle)}.`;
  if (state === "solved") return shelf.games.length > 1 && nextChoice() < 0 ? "Solved, and so are all the others. Well done!" : "Solved. Well done!";
  if (clash) return sentence(brokenRule(position, clash));
  if (missing < 0) return `There are too many ${piece(puzzle)}s.`;
  return `${state ? `${counted(missing, piece(puzzle))} to place.` : goal(puzzle)}${taps}`;
}

/** @type {() => void} */
function show() {
  const isWon = game?.state === "solved";
  const [message, button] = game?.step ? wording(game, game.step) : [game && verdict(game), "Hint"];
  if (game) showSquares(game, game.marks);
  if (message) byId("message").textContent = message;
  byId("board").className = `board ${isWon ? "won" : game?.step?.named.length ? "hinting" : ""}`;
  byId("warning").hidden = game?.isSaved ?? true;

  // A button that is really disabled would drop the focus.
  byId("undo").ariaDisabled = `${!game || game.history.length === 1}`;
  byId("redo").ariaDisabled = `${!game?.undone.length}`;
  byId("reset").ariaDisabled = `${!game?.state}`;
  byId("hint").ariaDisabled = `${!game || isWon}`;
  byId("hint").textContent = button;
  const hasNext = (!game || isWon) && nextChoice() >= 0;
  if (!hasNext && document.activeElement === byId("next")) byId("hint").focus();
  byId("next").hidden = !hasNext;
  showChoice(shelf.chosen);
  showClock();
}

/**
 * The next puzzle that is not solved, going round from the one on show, or -1.
 * @type {() => number}
 */
function nextChoice() {
  const { games, chosen } = shelf;
  const later = games.map((_, step) => (chosen + step) % games.length).slice(1);
  return later.find((index) => games[index] && games[index].state !== "solved") ?? -1;
}

/** @type {(index: number) => void} */
function choose(index) {
  const entry = shelf.entries[index];
  [shelf.chosen, choice.selectedIndex, game] = [index, index, shelf.games[index]];
  game?.catchUp();
  const isSaved = save(shelf.key, index);
  if (game) game.isSaved = isSaved;
  byId("name").textContent = caption(entry, index);
  byId("board").replaceChildren();
  byId("rules").replaceChildren();
  squares = [];
  if (isPlayable(entry)) {
    squares = drawBoard(byId("board"), entry);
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

/**
 * Puts some puzzles on the page, and shows the one that was played last.
 * @type {(entries: Entry[], adviser: Adviser) => void}
 */
function offer(entries, adviser) {
  const first = entries.find(isPlayable);
  const games = entries.map((entry) => (isPlayable(entry) ? new Game(entry) : undefined));
  Object.assign(shelf, { entries, games, adviser, key: `${first ? keyOf(first) : "queensat"}:of ${entries.length}` });
  choice.replaceChildren(...entries.map(() => new Option()));
  entries.forEach((_, index) => showChoice(index));
  [choice.hidden, byId("name").hidden] = [entries.length === 1, entries.length > 1];
  const last = Number(load(shelf.key));
  choose(entries[last] ? last : 0);
}

/** Takes up what other tabs have stored under `key`, or under any key. @type {(key?: ?string) => void} */
function catchUp(key) {
  const changed = shelf.games.flatMap((each, index) => (each && (!key || keyOf(each.puzzle) === key) ? [index] : []));
  changed.forEach((index) => shelf.games[index]?.catchUp());
  changed.forEach(showChoice);
  if (changed.length) show();
}
addEventListener("storage", ({ key }) => catchUp(key));

// After Back, a browser may put the list back as it was when the page was left.
addEventListener("pageshow", ({ persisted }) => {
  choice.selectedIndex = shelf.chosen;
  if (persisted) catchUp();
});

// The clock runs from the first move, while the board is in sight.
setInterval(() => {
  if (document.hidden || !byId("board").offsetParent || game?.state !== "begun") return;
  game.tick();
  showClock();
}, 1000);
