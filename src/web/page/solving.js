// Solves the problem of the SAT view: with varisat, with a solver elsewhere, or in a race.

/** Drops all that was found of the last problem, and stops any work on it. */
function forgetResults() {
  if (currentView === "sat") taskLane.stop();
  showError();
  byId("results").replaceChildren();
  showQueens("", [], []);
}

/** Shows a result of any kind, in place of the last. @type {(text: string, added: number[], ringed: number[]) => void} */
function showQueens(text, added, ringed) {
  endSearch();
  Object.assign(pipeline, { added, ringed });
  byId("outcome").textContent = text;
  byId("why").hidden = true;
  showProblem();
}

/** @type {(outcome?: {text: string, isImpossible: boolean, added: ?number[], core: number[]}) => void} */
function showOutcome(outcome) {
  if (!outcome) return;
  showQueens(outcome.text, outcome.added ?? [], outcome.core);
  byId("why").hidden = !outcome.isImpossible;
  byId("outcome").scrollIntoView({ block: "nearest" });
}

byId("solve").onclick = async () => showOutcome(await task("Solving", satRequest("solve")));
byId("decode").onclick = async () => {
  showQueens("", [], []);
  showOutcome(await task("Decoding", satRequest("decode"), fieldOf("output").value));
};

byId("save").onclick = async () => {
  const dimacs = await task("Encoding", satRequest("dimacs"));
  if (dimacs === undefined) return;
  const href = URL.createObjectURL(new Blob([dimacs], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: "queens.cnf" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

byId("race").onclick = async () => {
  byId("results").replaceChildren();
  const race = await task("Racing", satRequest("race"));
  for (const { contestant, status, seconds, nodes, learned, error } of race?.rows ?? []) {
    const time = seconds < 0.001 ? "under 1" : Math.round(1000 * seconds);
    const ending = status === "timeout" ? `stopped after ${race.limit} s` : (error ?? `${status} in ${time} ms`);
    const effort = nodes === null ? `learned ${counted(learned ?? 0, "clause")}` : `placed a queen ${counted(nodes, "time")}`;
    append(byId("results"), "li", "", `${contestant}: ${ending}, and ${effort}.`);
  }
};
