// Keeps games in the browser's local storage. A game is the list of its latest positions, as JSON.
// Pages from earlier releases share the storage, so the keys and that form must not change.

/** The positions that are kept for undoing take no more than this many characters for each game. */
const MAX_HISTORY = 4000;

/** @type {(puzzle: Puzzle) => string} */
function keyOf({ height, width, rule, regions, fixed, closed, solution, stars }) {
  const parts = [height, width, rule, regions, fixed, closed, solution.length, ...(stars > 1 ? [stars] : [])];
  return `queensat:${JSON.stringify(parts)}`;
}

/**
 * What is stored under `key`, or null if that is nothing, is damaged or is refused.
 * @type {(key: string) => unknown}
 */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores `value`, and says whether that worked. If the storage is full, the other games give up their earlier
 * positions to make room.
 * @type {(key: string, value: unknown) => boolean}
 */
function save(key, value) {
  for (const makesRoom of [false, true]) {
    try {
      for (const other of makesRoom ? Object.keys(localStorage) : []) {
        const game = other.startsWith("queensat:") && load(other);
        if (Array.isArray(game) && game.length > 1) localStorage.setItem(other, JSON.stringify(game.slice(-1)));
      }
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      continue;
    }
  }
  return false;
}

/** @type {(puzzle: Puzzle) => Marks[] | undefined} */
function loadGame(puzzle) {
  const game = load(keyOf(puzzle));
  const fits = (/** @type {unknown} */ marks) => typeof marks === "string" && marks.length === puzzle.height * puzzle.width;
  return Array.isArray(game) && game.length && game.every(fits) ? game : undefined;
}

/** @type {(puzzle: Puzzle, history: Marks[]) => boolean} */
function saveGame(puzzle, history) {
  return save(keyOf(puzzle), history.slice(-Math.max(2, Math.floor(MAX_HISTORY / history[0].length))));
}
