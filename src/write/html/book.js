// The book that the page prints: the title and the rules, the puzzles, and then their solutions.

/** A board with a longer side than this takes the whole width of the paper. */
const MAX_SMALL_SIDE = 12;

/** @type {(title: string, entries: Entry[]) => void} */
function drawBook(title, entries) {
  const puzzles = entries.filter(isPlayable);
  const book = byId("book");
  if (book.firstChild) return;
  append(book, "h1", "", title);
  const goals = new Set(puzzles.map(goal));
  if (goals.size === 1) append(book, "p", "", [...goals][0]);
  if (puzzles.length) drawKey(book, puzzles[0], [...new Map(puzzles.flatMap(givenSigns))]);
  const sheet = append(book, "div", "puzzles");
  if (puzzles.length) append(book, "h2", "", "Solutions");
  const solutions = append(book, "div", "solutions");
  entries.forEach((entry, index) => {
    const figure = append(sheet, "figure", "");
    const heading = append(figure, "figcaption", "", caption(entry, index));
    if (!isPlayable(entry)) return void append(heading, "small", "", sentence(entry.obstacle));
    if (goals.size > 1) append(heading, "small", "", goal(entry));
    drawBoard(figure, entry);
    const answer = append(solutions, "figure", "");
    append(answer, "figcaption", "", `Puzzle ${index + 1}${entry.difficulty ? "" : ": one of several"}`);
    const squares = drawBoard(answer, entry);
    entry.solution.forEach((at) => showSign(squares[at], entry, "queen"));
    for (const each of [figure, answer]) each.classList.toggle("large", Math.max(entry.height, entry.width) > MAX_SMALL_SIDE);
  });
}
