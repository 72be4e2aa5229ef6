// Where a puzzle comes from: a file, the clipboard, typed text, or the generator.

/** Puts a new puzzle into the editor. @type {(sheet: Sheet, notes?: string[], base?: number) => void} */
function takeSheet(sheet, notes = [], base = 1) {
  Object.assign(editor, { base, paint: -1, isRevealed: false });
  openForm("");
  showView("puzzle");
  edit(sheet, notes);
  byId("play-it").scrollIntoView({ block: "nearest" });
}

/** Reads a puzzle, and says whether that worked. @type {(name: string, file: Blob | string, stars?: number) => Promise<boolean>} */
async function readPuzzle(name, file, stars) {
  const read = await task("Reading", { job: "read", name, stars }, file);
  if (read) takeSheet(read.sheet, read.notes, read.isDoubtful ? 0 : 1);
  return Boolean(read);
}

/** Shows one of the forms, and hides the other. @type {(id: string) => void} */
function openForm(id) {
  showError();
  for (const form of ["making", "typing"]) {
    byId(form).hidden = form !== id;
    byId(`to-${form}`).ariaExpanded = `${form === id}`;
  }
}

/** Takes what was dropped or pasted. Text that is meant for a field stays there. @type {(event: Event, data: ?DataTransfer) => void} */
function takeTransfer(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!file && (!text || isInField || currentView === "sat")) return;
  event.preventDefault();
  if (event.target === byId("output") && file) file.text().then((log) => (fieldOf("output").value = log));
  else readPuzzle(file?.name ?? "the text", file ?? text ?? "");
}

addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());

byId("pick").onclick = () => byId("file").click();
byId("file").onchange = async () => {
  const [file] = fieldOf("file").files ?? [];
  if (file) await readPuzzle(file.name, file);
  // The same file may then be picked again.
  fieldOf("file").value = "";
};

for (const form of ["making", "typing"]) byId(`to-${form}`).onclick = () => openForm(byId(form).hidden ? form : "");

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  readPuzzle("the text", fieldOf("typed").value);
};

byId("making").onsubmit = async (event) => {
  event.preventDefault();
  const [n, stars] = ["side", "new-stars"].map((id) => fieldOf(id).valueAsNumber);
  if (event.submitter === byId("blank")) {
    const stripes = Array.from({ length: n }, (_, row) => Array(n).fill(row));
    await readPuzzle("the board", JSON.stringify({ regions: stripes }), stars);
    return byId("unpaint").scrollIntoView({ block: "nearest" });
  }
  const seed = Math.floor(Math.random() * 2 ** 32);
  const sheet = await task("Making a puzzle", { job: "generate", n, stars, difficulty: fieldOf("grade").value, seed });
  if (!sheet) return;
  takeSheet(sheet);
  startPlaying();
};
