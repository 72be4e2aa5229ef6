// Plays the editor's puzzle on the playable page's board, with hints from the library.

/** A step as the library gives it. @typedef {Omit<Step, "targets" | "sign"> & {queens: number[], dead: number[]}} Deduction */

/** The sheet that the game on show was made of. @type {Sheet | undefined} */
let playedSheet;

views.play = () => views.puzzle();

/** @type {Adviser} */
async function askLibrary(puzzle, marks) {
  const position = { ...playedSheet, queens: squaresWith(marks, QUEEN), crosses: squaresWith(marks, CROSS) };
  /** @type {{isSolvable: boolean, steps: Deduction[]} | undefined} */
  const hint = await task("Looking for a hint", { job: "hint", ...position });
  if (!hint) return [];

  const steps = hint.steps.map(({ queens, dead, ...rest }) => ({ ...rest, targets: [...queens, ...dead], sign: queens.length ? QUEEN : CROSS }));
  const last = steps.pop();
  if (!last && hint.isSolvable) return [stepOf("this position can be completed, but there are several solutions, and no simple step follows")];
  if (!last) return [stepOf("this position has no solution, so take back a cross")];
  if (hint.isSolvable) return [last];

  const [at] = last.targets;
  const reason = `take back the ${marks[at] === QUEEN ? piece(puzzle) : "cross"} on ${nameOf(puzzle, at)}: ${last.reason}`;
  return [...steps, { ...last, reason, sign: EMPTY }];
}

/**
 * Goes to the game of the editor's puzzle. Any marks that came with that puzzle are its first move.
 * @type {(go?: (view: string) => void) => Promise<void>}
 */
async function startPlaying(go = goTo) {
  const sheet = editor.sheets.at(-1);
  if (!sheet) return byId("make").click();
  if (sheet !== playedSheet) {
    const entry = await task("Preparing the game", { job: "play", ...sheet });
    if (!entry) return;
    playedSheet = { ...sheet, queens: [], crosses: [] };
    offer([entry], askLibrary);
    byId("name").textContent = [`${sheet.regions.length / sheet.width}x${sheet.width}`, entry.difficulty].filter(Boolean).join(", ");
    const marks = marked(marked(EMPTY.repeat(sheet.regions.length), sheet.crosses, CROSS), sheet.queens, QUEEN);
    if (sheet.queens.length + sheet.crosses.length) play((game) => game.move(marks));

    // The marks now belong to the game, and would undo its progress if they were taken again.
    editor.sheets[editor.sheets.indexOf(sheet)] = playedSheet;
    save(SHEET_KEY, editor.sheets.at(-1));
    showSheet();
  }
  go("play");
}

byId("play-it").onclick = byId("to-play").onclick = () => startPlaying();

const header = /** @type {HTMLElement} */ (document.querySelector("#game header"));
append(header, "button", "to-solution", "Solution").onclick = () => {
  editor.isRevealed = true;
  showSheet();
  goTo("puzzle");
};
append(header, "button", "to-new", "New").onclick = () => {
  goTo("puzzle");
  openForm("making");
};
