// Turns the mouse, a finger and the keys into taps and strokes on a board.

/**
 * What a board does with them. A stroke is the squares that a drag has passed, from the one where it began. It is
 * only shown until the pointer is lifted, so that a pinch or a pan leaves no mark. `letters` are further keys, and
 * `other` is for a right click or a long press. With `isAlone`, the board is all that is in view, and so takes the arrow
 * keys even without the focus.
 * @typedef {{tap: (at: number) => void, other?: (at: number) => void, preview?: (stroke: number[]) => void,
 *   stroke?: (stroke: number[]) => void, letters?: Record<string, (at: number) => void>, isAlone?: boolean}} Actions
 */

/** A pointer makes a tap until it has gone this many pixels, or a third of a square if that is more. */
const SLIP = 10;

/** @type {(board: HTMLElement) => HTMLElement[]} */
const squaresIn = (board) => [.../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(".square"))];

/** @type {(board: HTMLElement, target: EventTarget | null) => number} */
const squareAt = (board, target) => squaresIn(board).findIndex((square) => square.contains(/** @type {Node} */ (target)));

/** @type {(board: HTMLElement) => number} */
const widthOf = (board) => board.querySelectorAll("[role=row]:nth-child(2) .square").length;

/** Only one square at a time is a stop for the tab key. It is the cursor. @type {(board: HTMLElement, at: number) => void} */
const setCursor = (board, at) => squaresIn(board).forEach((square, own) => (square.tabIndex = own === at ? 0 : -1));

/**
 * The squares on a line from one to another, without the first. A quick pointer jumps over them.
 * @type {(width: number, from: number, to: number) => number[]}
 */
function squaresBetween(width, from, to) {
  const [down, across] = [Math.floor(to / width) - Math.floor(from / width), (to % width) - (from % width)];
  const steps = Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length: steps }, (_, step) => from + Math.round((down * (step + 1)) / steps) * width + Math.round((across * (step + 1)) / steps));
}

/** @type {(board: HTMLElement, actions: Actions) => void} */
function takePointer(board, actions) {
  /** The pointer that is down. @type {{id: number, x: number, y: number, stroke: number[]} | undefined} */
  let held;
  const release = () => {
    if (held && held.stroke.length > 1) actions.preview?.([]);
    held = undefined;
  };

  // A second finger, wherever it lands, begins a pinch.
  addEventListener("pointerdown", ({ target, button, isPrimary, pointerId, clientX, clientY }) => {
    release();
    const at = squareAt(board, target);
    if (button === 0 && isPrimary && at >= 0) held = { id: pointerId, x: clientX, y: clientY, stroke: [at] };
  });
  addEventListener("pointercancel", release);

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (held?.id !== pointerId) return;
    const { stroke, x, y } = held;
    const at = squareAt(board, document.elementFromPoint(clientX, clientY));
    const isSlip = stroke.length === 1 && Math.hypot(clientX - x, clientY - y) < Math.max(SLIP, squaresIn(board)[0].offsetWidth / 3);
    if (at < 0 || isSlip || at === stroke.at(-1)) return;
    stroke.push(...squaresBetween(widthOf(board), stroke[stroke.length - 1], at));
    actions.preview?.(stroke);
  });

  addEventListener("pointerup", ({ pointerId }) => {
    if (held?.id !== pointerId) return;
    const { stroke } = held;
    release();
    setCursor(board, stroke[stroke.length - 1]);
    if (stroke.length === 1) actions.tap(stroke[0]);
    else actions.stroke?.(stroke);
  });

  // A browser would take the end of a quick stroke for a fling, and spend the next tap on stopping it.
  board.addEventListener("touchmove", (event) => actions.stroke && held && held.stroke.length > 1 && event.cancelable && event.preventDefault());

  // The focus stays off the board until a key brings it there, so that Space still scrolls.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    /** @type {?HTMLElement} */ (document.activeElement)?.blur();
  });

  // A screen reader may click without a pointer.
  board.addEventListener("click", ({ target, detail }) => detail === 0 && squareAt(board, target) >= 0 && actions.tap(squareAt(board, target)));

  board.addEventListener("contextmenu", (event) => {
    const at = squareAt(board, event.target);
    if (at < 0 || !actions.other) return;
    event.preventDefault();
    release();
    actions.other(at);
  });
}

/** Whether a key is meant for a field or a list, and not for the page. @type {(event: KeyboardEvent) => boolean} */
const isTyping = ({ target }) => target instanceof Element && target.matches("input, textarea, select");

/** @type {(board: HTMLElement, actions: Actions) => void} */
function takeKeys(board, actions) {
  board.addEventListener("focusin", ({ target }) => setCursor(board, squareAt(board, target)));
  addEventListener("keydown", (event) => {
    const [squares, width] = [squaresIn(board), widthOf(board)];
    if (!squares.length || !board.offsetParent || event.altKey || isTyping(event)) return;
    if (!actions.isAlone && squareAt(board, event.target) < 0) return;
    const at = squares.findIndex((square) => square.tabIndex === 0);
    const col = at % width;
    /** @type {Record<string, number>} */
    const moves = event.ctrlKey || event.metaKey ? { home: 0, end: squares.length - 1 } : {
      arrowup: at - width, arrowdown: at + width, arrowleft: col > 0 ? at - 1 : at, arrowright: col < width - 1 ? at + 1 : at,
      home: at - col, end: at - col + width - 1,
    };
    /** @type {Record<string, (at: number) => void>} */
    const marks = event.ctrlKey || event.metaKey || event.target !== squares[at] ? {} : { " ": actions.tap, enter: actions.tap, ...actions.letters };

    const key = event.key.toLowerCase();
    if (Object.hasOwn(moves, key)) (squares[moves[key]] ?? squares[at]).focus();
    else if (!Object.hasOwn(marks, key)) return;
    else if (!event.repeat) marks[key](at);
    event.preventDefault();
  });
}

/** @type {(board: HTMLElement, actions: Actions) => void} */
function takeInput(board, actions) {
  takePointer(board, actions);
  takeKeys(board, actions);
}

// On a page that is zoomed in, one finger pans, as the board may fill the screen.
visualViewport?.addEventListener("resize", () => document.documentElement.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.05));
