// Steps through the backtracker's search, on the board of the SAT view.

/** The milliseconds for each step of a search that runs by itself. */
const PACE = 600;

/** The added queens at each step, from the empty board on. `isSolved` is null if the search goes on past them. */
let trace = { positions: /** @type {number[][]} */ ([]), isSolved: /** @type {?boolean} */ (null) };
let runner = 0;

/** @type {(runs: boolean) => void} */
function runSearch(runs) {
  clearInterval(runner);
  runner = runs ? setInterval(() => showSearchStep(fieldOf("step").valueAsNumber + 1), PACE) : 0;
  byId("run-on").textContent = runs ? "Pause" : "Run";
}

/** @type {() => void} */
function endSearch() {
  runSearch(false);
  byId("search").hidden = true;
}

/** @type {(wanted: number) => void} */
function showSearchStep(wanted) {
  const { positions, isSolved } = trace;
  const last = positions.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const [before = [], now] = [positions[step - 1], positions[step]];
  const name = (/** @type {number} */ at) => `${placeOf({ width: pipeline.drawing?.width ?? 1 }, at)}`;

  const lifted = before.slice(now.length - 1).map(name).join(" and ");
  const move = `Step ${step} of ${last}: ${lifted && `the last position was a dead end, so take back ${lifted}, and `}place a queen on ${now.slice(-1).map(name)}.`;
  const start = "Backtracking puts a queen on the first free square of each row in turn, and takes queens back at a dead end.";
  const ending = { true: "That is a solution.", false: "Nothing is left to try, so there is no solution.", null: "The search goes on, but no more of it is shown." };
  byId("outcome").textContent = `${step ? move : start} ${step === last ? ending[`${isSolved}`] : ""}`;
  fieldOf("step").value = `${step}`;
  Object.assign(pipeline, { added: now, ringed: now.slice(-1), isFramed: false });
  showProblem();
  if (step === last) runSearch(false);
}

byId("watch").onclick = async () => {
  const found = await task("Searching", satRequest("trace"));
  if (!found) return;
  trace = { ...found, positions: [[], ...found.positions.filter((/** @type {number[]} */ queens) => queens.length)] };
  fieldOf("step").max = `${trace.positions.length - 1}`;
  showQueens("", [], []);
  byId("search").hidden = false;
  runSearch(true);
  showSearchStep(0);
  byId("outcome").scrollIntoView({ block: "nearest" });
};

/** @type {(change: number) => () => void} */
const stepBy = (change) => () => {
  runSearch(false);
  showSearchStep(fieldOf("step").valueAsNumber + change);
};
byId("step-back").onclick = stepBy(-1);
byId("step-on").onclick = stepBy(1);
byId("step").oninput = stepBy(0);
byId("run-on").onclick = () => runSearch(!runner);
