// Starts a page whose puzzles were written into it.

{
  /** @type {[?string, Entry[]]} */
  const [givenTitle, entries] = JSON.parse(byId("data").textContent);
  const title = givenTitle ?? (entries.filter(isPlayable).some((puzzle) => puzzle.stars > 1) ? "Star Battle" : "Queens");
  document.title = byId("title").textContent = title;
  offer(entries, findHint);

  // Some ways to print send no event, so only a long book waits for one.
  if (entries.length <= 50) drawBook(title, entries);
  addEventListener("beforeprint", () => drawBook(title, entries));
}
