// What a player's taps, keys and buttons do to the game on show.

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

/** A stroke crosses the squares that it passes, or rubs crosses out if it starts on one. @type {(game: Game, stroke: number[]) => Marks} */
function stroked(game, stroke) {
  const [from, to] = game.marks[stroke[0]] === CROSS ? [CROSS, EMPTY] : [EMPTY, CROSS];
  return game.marksWith(stroke.filter((at) => game.marks[at] === from), to);
}

/** @type {(sign: string) => (at: number) => void} */
const toggle = (sign) => (at) => play((game) => game.move(game.marksWith([at], game.marks[at] === sign ? EMPTY : sign)));
const undo = () => play((game) => game.undo());
const redo = () => play((game) => game.redo());

/** @type {(game: Game) => void} */
function askForHint(game) {
  const { puzzle, marks } = game;
  const clash = clashStep(new Position(puzzle, marks));
  const advice = clash ? [clash] : shelf.adviser(puzzle, marks);
  game.forget();
  if (Array.isArray(advice)) game.hint = advice;
  else advice.then((steps) => play((now) => now === game && now.marks === marks && (now.hint = steps)));
}

/** The first press shows a reason, and the next goes on to the next step or makes the move. */
const hint = () =>
  play((game) => {
    if (game.stepIndex < game.hint.length - 1) game.stepIndex++;
    else if (game.step?.targets.length) game.move(game.marksWith(game.step.targets, game.step.sign));
    else if (game.state !== "solved") askForHint(game);
  });

takeInput(byId("board"), {
  tap: (at) => play((game) => game.cycle(at)),
  other: toggle(QUEEN),
  preview: (stroke) => game && showSquares(game, stroked(game, stroke)),
  stroke: (stroke) => play((game) => game.move(stroked(game, stroke))),
  letters: { x: toggle(CROSS), q: toggle(QUEEN) },
  isAlone: true,
});

addEventListener("keydown", (event) => {
  const hasControl = event.ctrlKey || event.metaKey;
  if (!byId("board").offsetParent || event.altKey || (isTyping(event) && !(hasControl && event.target === choice))) return;
  /** @type {Record<string, () => unknown>} */
  const actions = hasControl ? { z: event.shiftKey ? redo : undo, y: redo } : { u: undo, r: redo, h: () => event.repeat || hint() };
  const key = event.key.toLowerCase();
  if (!Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key]();
});

byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("reset").onclick = () => play((game) => game.move(EMPTY.repeat(game.marks.length)));
// The second click of a double click would make the move before its reason could be read.
byId("hint").onclick = ({ detail }) => detail > 1 || hint();
choice.onchange = () => choose(choice.selectedIndex);
byId("next").onclick = ({ detail }) => {
  choose(nextChoice());
  if (detail === 0) squares[0]?.focus();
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
