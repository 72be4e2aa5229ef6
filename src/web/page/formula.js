// The problem of the SAT view, its board, and the clauses of whatever is pointed at. The fields hold
// the problem, and a tap on the board only changes their text.

/** @typedef {{notes: string[], squares: number[], count: number, clauses: string[]}} Part */
/** @typedef {{variables: number, clauses: number, add: number, free: number[], parts: Part[]}} Formula */

const SAT_FIELDS = ["n", "add", "queens", "blocked", "amo", "cardinality", "counter"];
/** The library refuses a larger board, so none is drawn. */
const MAX_DRAWN = 64;
/** The pointer chooses a square by resting on it for this many milliseconds, so it can cross others on its way to the clauses. */
const REST = 200;
let resting = 0;

const pipeline = {
  /** @type {Drawing | undefined} */
  drawing: undefined,
  /** @type {Formula | undefined} */
  formula: undefined,
  /** The square whose parts are listed, and the position among those of the one on show. */
  pointed: -1,
  chosen: 0,
  /** Whether that part is framed on the board. */
  isFramed: false,
  /** The queens that a solver or the search has added, and the squares to ring. */
  added: /** @type {number[]} */ ([]),
  ringed: /** @type {number[]} */ ([]),
};

views.sat = () => Object.fromEntries(SAT_FIELDS.map((id) => [id, fieldOf(id).value.trim()]));

/** What is no number stays text, for the library to refuse. @type {(text: string) => number | string} */
const numberOr = (text) => (/^\d+$/.test(text) ? Number(text) : text);

/** The squares of a field, as in "4,1 3,3" or "(4, 1), (3, 3)". @type {(id: string) => string[]} */
const typedSquares = (id) => fieldOf(id).value.match(/[^\s,;()[\]]+(\s*,\s*[^\s,;()[\]]+)?/g)?.map((pair) => pair.replace(/\s/g, "")) ?? [];

/** @type {(job: string) => object} */
function satRequest(job) {
  const { n, add, amo, cardinality, counter } = views.sat();
  const [queens, blocked] = ["queens", "blocked"].map((id) => typedSquares(id).map((pair) => pair.split(",").map(numberOr)));
  return { job, amo, cardinality, counter, problem: { n: numberOr(n), add: add ? numberOr(add) : undefined, queens, blocked } };
}

/** The parts that are about the square that is pointed at, and then those about the whole board. @type {() => Part[]} */
const partsOnShow = () => (pipeline.formula?.parts ?? []).filter(({ squares }) => !squares.length || squares.includes(pipeline.pointed));

/** @type {() => void} */
function showProblem() {
  const { drawing, formula, added, ringed } = pipeline;
  if (!drawing) return;
  const part = pipeline.isFramed ? partsOnShow()[pipeline.chosen] : undefined;
  const [free, named] = [new Set(formula?.free), new Set(part?.squares)];
  squaresIn(byId("problem")).forEach((square, at) => {
    const sign = givenSign(drawing, at) || (added.includes(at) ? "queen" : formula && !free.has(at) ? "attacked" : "");
    const label = `square ${placeOf(drawing, at)}, ${{ excluded: "blocked", fixed: "fixed queen" }[sign] ?? (sign || "free")}`;
    showSign(square, drawing, sign);
    square.classList.toggle("named", named.has(at));
    square.classList.toggle("ringed", ringed.includes(at));
    if (square.ariaLabel !== label) square.ariaLabel = label;
  });
}

/** @type {() => void} */
function showPart() {
  const part = partsOnShow()[pipeline.chosen];
  [...byId("parts").children].forEach((button, index) => (button.ariaPressed = `${index === pipeline.chosen}`));
  const rest = part && part.count > part.clauses.length ? [`… and ${part.count - part.clauses.length} more`] : [];
  const notes = part ? [`${part.notes[0]}: ${counted(part.count, "clause")}`, ...part.notes.slice(1)] : [];
  byId("clauses").textContent = [...notes.map((note) => `# ${note}`), ...(part?.clauses ?? []), ...rest].join("\n");
  showProblem();
}

/** Lists the parts of a square. @type {(at: number, isFramed?: boolean) => void} */
function pointAt(at, isFramed = true) {
  Object.assign(pipeline, { pointed: at, isFramed });
  const parts = partsOnShow();
  pipeline.chosen = Math.max(0, Math.min(pipeline.chosen, parts.length - 1));
  byId("parts").replaceChildren();
  parts.forEach(({ notes }, index) => {
    const button = append(byId("parts"), "button", "", notes[0]);
    button.onclick = button.onfocus = () => {
      Object.assign(pipeline, { chosen: index, isFramed: true });
      showPart();
    };
  });
  showPart();
}

/** Draws the board of the fields, and asks for its formula. */
async function problemChanged() {
  const n = Number(fieldOf("n").value);
  const numbers = (/** @type {string} */ id) =>
    typedSquares(id).map((pair) => pair.split(",").map(Number)).filter(([row, col]) => row < n && col < n).map(([row, col]) => row * n + col);
  const plain = { height: n, width: n, stars: 1, regions: [], labels: [], colours: [], inks: [], walls: [], base: 0 };
  const drawing = Number.isInteger(n) && n > 0 && n <= MAX_DRAWN ? { ...plain, fixed: numbers("queens"), closed: numbers("blocked") } : undefined;
  if (drawing?.width !== pipeline.drawing?.width) {
    byId("problem").replaceChildren();
    if (drawing) drawBoard(byId("problem"), drawing);
  }

  Object.assign(pipeline, { drawing, formula: undefined });
  forgetResults();
  keepLink();
  const { result, error } = await formulaLane.run(satRequest("formula"));
  if (error) byId("size").textContent = byId("outcome").textContent = `Error: ${error}`;
  if (result) byId("size").textContent = `${counted(result.variables, "variable")} and ${counted(result.clauses, "clause")}, to add ${counted(result.add, "queen")}.`;
  pipeline.formula = result;
  pointAt(result?.free.includes(pipeline.pointed) ? pipeline.pointed : result?.free[0], false);
}

/** What a tap on the board does. @type {() => string} */
const tool = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value;

takeInput(byId("problem"), {
  tap: (at) => {
    if (tool() === "clauses" || !pipeline.drawing) return pointAt(at);
    const square = `${placeOf(pipeline.drawing, at)}`;
    for (const id of ["queens", "blocked"]) {
      const squares = typedSquares(id);
      const isNew = id === tool() && !squares.includes(square);
      fieldOf(id).value = (isNew ? [...squares, square] : squares.filter((own) => own !== square)).join(" ");
    }
    problemChanged();
  },
});

// With the tool that shows clauses, only a tap chooses the square, so that it stays chosen.
for (const kind of ["pointerover", "focusin"]) {
  byId("problem").addEventListener(kind, ({ target }) => {
    const at = squareAt(byId("problem"), target);
    clearTimeout(resting);
    if (at >= 0 && tool() !== "clauses") resting = setTimeout(() => pointAt(at), REST);
  });
}
byId("problem").onpointerleave = () => {
  clearTimeout(resting);
  if (tool() !== "clauses") pointAt(pipeline.pointed, false);
};

for (const id of SAT_FIELDS) byId(id).oninput = problemChanged;
byId("clear").onclick = () => {
  fieldOf("queens").value = fieldOf("blocked").value = "";
  problemChanged();
};
