// Opens what the link holds. Without a puzzle in it, the editor has the one that was there last.

/** @type {() => Promise<void>} */
async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [view, regions, stars] = [link.get("view"), link.get("regions"), Number(link.get("stars") ?? 1)];
  showView(view === "sat" ? "sat" : "puzzle");

  if (view === "sat") {
    for (const id of SAT_FIELDS) {
      const field = fieldOf(id);
      field.value = link.get(id) ?? field.defaultValue ?? "";
      if (field instanceof HTMLSelectElement && !field.value) field.selectedIndex = 0;
    }
  }
  problemChanged();

  // A link has no colours, so the last sheet is better if it is the same puzzle.
  const stored = editor.sheets.at(-1) ?? /** @type {?Sheet} */ (load(SHEET_KEY));
  const isStored = stored?.regions && (!regions || (rowsOf(stored) === regions && stored.stars === stars));
  if (isStored && !editor.sheets.length) edit(stored);
  const hasPuzzle = isStored || (regions && view !== "sat" && (await readPuzzle("the link", JSON.stringify({ regions: regions.split("/"), stars }))));
  if (hasPuzzle && view === "play") startPlaying(showView);
}

document.querySelector("nav")?.append(byId("theme"));
byId("to-puzzle").onclick = () => goTo("puzzle");
byId("to-sat").onclick = () => goTo("sat");
addEventListener("hashchange", followLink);
followLink();
