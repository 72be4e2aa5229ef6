// The puzzle that is being corrected or painted, with the live count of its solutions.

/**
 * `regions` has an index into `labels`, `colours` and `inks` for each square. `queens` and `crosses` are the game that
 * came with the puzzle.
 * @typedef {{width: number, stars: number, regions: number[], labels: string[], colours: string[], inks: string[],
 *   queens: number[], crosses: number[]}} Sheet
 */
/** What the library has found of a sheet. @typedef {{text: string, isUnique: boolean, solutions: number[][], blamed: string[]}} Survey */

const SHEET_KEY = "queensat:sheet";

const editor = {
  /** Every sheet so far, with the one on show last. @type {Sheet[]} */
  sheets: [],
  /** @type {Survey | undefined} */
  survey: undefined,
  /** The region that a tap paints, or -1. */
  paint: -1,
  isRevealed: false,
  /** The squares that the last mending moved. @type {number[]} */
  moved: [],
  /** What the coordinates count from. A note about a doubtful picture counts from 0, as the library does. */
  base: 1,
};

/** @type {(sheet: Sheet) => string} */
const rowsOf = ({ width, regions, labels }) => regions.map((region, at) => (at && at % width === 0 ? "/" : "") + labels[region]).join("");

/** @type {(sheet: Sheet, squares: number[], region: number) => Sheet} */
const painted = (sheet, squares, region) => ({ ...sheet, regions: sheet.regions.map((own, at) => (squares.includes(at) ? region : own)) });

views.puzzle = () => {
  const sheet = editor.sheets.at(-1);
  return { regions: sheet ? rowsOf(sheet) : "", stars: sheet && sheet.stars > 1 ? `${sheet.stars}` : "" };
};

/** @type {(sheet?: Sheet) => void} */
function drawSheet(sheet = editor.sheets.at(-1)) {
  if (!sheet) return;
  const { survey, isRevealed, base } = editor;
  const board = byId("sheet");
  const drawing = { ...sheet, height: sheet.regions.length / sheet.width, fixed: [], closed: [], walls: [], base };
  const [solution = [], other = []] = isRevealed ? (survey?.solutions ?? []) : [];

  // The squares stay the same elements, as a finger that is on one would otherwise be lost.
  const fresh = drawBoard(document.createElement("div"), drawing);
  const isAlike = fresh.length === squaresIn(board).length && widthOf(board) === sheet.width && board.dataset.base === `${base}`;
  if (!isAlike) board.replaceChildren(/** @type {Element} */ (fresh[0].closest(".grid")));
  board.dataset.base = `${base}`;
  squaresIn(board).forEach((square, at) => {
    square.className = fresh[at].className;
    square.style.cssText = fresh[at].style.cssText;
    square.replaceChildren(...fresh[at].querySelectorAll(".label"));
    delete square.dataset.sign;

    const played = sheet.queens.includes(at) ? "queen" : sheet.crosses.includes(at) ? "cross" : "";
    const sign = solution.length ? (solution.includes(at) || other.includes(at) ? "queen" : "") : played;
    const label = sheet.labels[sheet.regions[at]];
    showSign(square, drawing, sign);
    square.classList.toggle("pencil", other.includes(at) && !solution.includes(at));
    square.classList.toggle("ringed", editor.moved.includes(at));
    square.classList.toggle("named", Boolean(survey?.blamed.includes(label)));
    const [row, col] = placeOf(drawing, at);
    square.ariaLabel = [`row ${row + base}, column ${col + base}`, `region ${label}`, sign].filter(Boolean).join(", ");
  });
}

/** @type {(sheet: Sheet) => void} */
function drawPaints({ labels, colours, inks }) {
  const buttons = [...byId("paints").children];
  buttons.slice(labels.length).forEach((button) => button.remove());
  labels.forEach((label, region) => {
    const button = /** @type {HTMLElement} */ (buttons[region] ?? append(byId("paints"), "button", ""));
    Object.assign(button, { textContent: label, ariaLabel: `Region ${label}`, ariaPressed: `${region === editor.paint}` });
    button.style.cssText = `background: ${colours[region]}; color: ${inks[region]}`;
    button.onclick = () => {
      editor.paint = editor.paint === region ? -1 : region;
      showSheet();
    };
  });
}

/** @type {() => void} */
function showSheet() {
  const sheet = editor.sheets.at(-1);
  if (!sheet) return;
  const { survey, isRevealed, paint } = editor;
  [byId("sheet").hidden, byId("editing").hidden] = [false, false];
  byId("sheet").classList.toggle("still", paint < 0);
  drawSheet();
  drawPaints(sheet);
  fieldOf("stars").value = `${sheet.stars}`;
  fieldOf("unpaint").disabled = editor.sheets.length < 2;
  byId("aim").hidden = fieldOf("mend").disabled = survey?.isUnique ?? true;
  fieldOf("reveal").disabled = fieldOf("play-it").disabled = !survey?.solutions.length;
  byId("reveal").ariaPressed = `${isRevealed}`;
  const second = isRevealed && survey?.solutions[1] ? " One is in white, and a second in blue where it differs." : "";
  if (survey) byId("survey").textContent = sentence(survey.text) + second;
}

/** Shows the newest sheet with some `notes`, keeps it, and counts its solutions. @type {(notes?: string[]) => Promise<void>} */
async function sheetChanged(notes = []) {
  const sheet = editor.sheets.at(-1);
  editor.survey = undefined;
  byId("survey").textContent = "Counting the solutions…";
  byId("notes").textContent = notes.map(sentence).join("\n");
  save(SHEET_KEY, sheet);
  showSheet();
  keepLink();

  const { result, error } = await surveyLane.run({ job: "survey", ...sheet });
  if (error) byId("survey").textContent = sentence(error);
  if (result) editor.survey = result;
  showSheet();
}

/** @type {(sheet: Sheet, notes?: string[], moved?: number[]) => Promise<void>} */
function edit(sheet, notes = [], moved = []) {
  editor.sheets.push(sheet);
  editor.moved = moved;
  return sheetChanged(notes);
}

/** @type {(squares: number[]) => void} */
function paintSquares(squares) {
  const sheet = editor.sheets[editor.sheets.length - 1];
  if (editor.paint >= 0 && squares.some((at) => sheet.regions[at] !== editor.paint)) edit(painted(sheet, squares, editor.paint));
}

takeInput(byId("sheet"), {
  tap: (at) => paintSquares([at]),
  preview: (stroke) => editor.paint >= 0 && drawSheet(painted(editor.sheets[editor.sheets.length - 1], stroke, editor.paint)),
  stroke: paintSquares,
});

byId("stars").onchange = () => {
  const stars = fieldOf("stars");
  if (stars.value && stars.reportValidity()) edit({ ...editor.sheets[editor.sheets.length - 1], stars: stars.valueAsNumber });
};

byId("unpaint").onclick = () => {
  editor.sheets.pop();
  editor.moved = [];
  if (editor.paint >= editor.sheets[editor.sheets.length - 1].labels.length) editor.paint = -1;
  sheetChanged();
};

byId("reveal").onclick = () => {
  editor.isRevealed = !editor.isRevealed;
  showSheet();
};

byId("mend").onclick = async () => {
  const sheet = editor.sheets[editor.sheets.length - 1];
  /** @type {[at: number, label: string][] | undefined} */
  const moves = await task("Mending", { job: "mend", ...sheet });
  if (!moves || sheet !== editor.sheets.at(-1)) return;
  const mended = moves.reduce((own, [at, label]) => painted(own, [at], sheet.labels.indexOf(label)), sheet);
  edit(mended, [`mended by moving ${counted(moves.length, "square")}, which the board shows in rings`], moves.map(([at]) => at));
};
