// A game: its moves, its clock, and the hint that is being read.

class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** Every position so far. @type {Marks[]} */
    this.history = [EMPTY.repeat(puzzle.height * puzzle.width)];
    /** The positions that have been undone, the next to redo last. @type {Marks[]} */
    this.undone = [];
    /** What the storage held when this tab last looked. */
    this.seen = "";
    this.isSaved = true;
    this.clockKey = `${keyOf(puzzle)}:seconds`;
    /** Where the time of a solved game is kept, in case its reset is undone. */
    this.recordKey = `${keyOf(puzzle)}:solved in`;
    this.seconds = 0;
    /** The square that this tab's last move crossed by a tap, so that a second tap can amend it. */
    this.justCrossed = -1;
    /** The steps of a hint, and the index of the one on show. @type {Step[]} */
    this.hint = [];
    this.stepIndex = 0;
    this.catchUp();
  }

  get marks() {
    return this.history[this.history.length - 1];
  }

  get state() {
    if (/^\.*$/.test(this.marks)) return "";
    return new Position(this.puzzle, this.marks).isWon() ? "solved" : "begun";
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.hint[this.stepIndex];
  }

  /**
   * Takes up any moves that another tab has made. Every move does so first, and so none is ever
   * overwritten.
   */
  catchUp() {
    const stored = loadGame(this.puzzle);
    if (stored && `${stored}` !== this.seen) {
      [this.history, this.undone, this.seen] = [stored, [], `${stored}`];
      this.forget();
    }
    this.seconds = Number(load(this.clockKey) ?? this.seconds) || 0;
  }

  /** The marks with `sign` on those of the `squares` that a player may mark. @param {number[]} squares @param {string} sign */
  marksWith(squares, sign) {
    return this.state === "solved" ? this.marks : marked(this.marks, squares.filter((at) => !givenSign(this.puzzle, at)), sign);
  }

  /** Makes a move. If it `amends` the last one, one undo takes back both. @param {Marks} marks */
  move(marks, amends = false) {
    if (marks === this.marks) return;
    this.travel(() => {
      if (amends && this.history.length > 1) this.history.pop();
      if (marks !== this.marks) this.history.push(marks);
      this.undone = [];
    });
  }

  /** From empty to a cross, to a queen, and to empty again. @param {number} at */
  cycle(at) {
    const sign = { [EMPTY]: CROSS, [CROSS]: QUEEN }[this.marks[at]] ?? EMPTY;
    this.move(this.marksWith([at], sign), sign === QUEEN && this.justCrossed === at);
    this.justCrossed = sign === CROSS ? at : -1;
  }

  undo() {
    if (this.history.length > 1) this.travel(() => this.undone.push(...this.history.splice(-1)));
  }

  redo() {
    if (this.undone.length) this.travel(() => this.history.push(...this.undone.splice(-1)));
  }

  /**
   * Makes a `change` to the history, and stores it. To clear a solved board starts its clock again, and to undo that
   * brings its time back.
   * @param {() => unknown} change
   */
  travel(change) {
    const before = this.state;
    change();
    const after = this.state;
    if (before === "solved" && !after) {
      save(this.recordKey, this.seconds);
      this.setClock(0);
    }
    if (!before && after === "solved") this.setClock(Number(load(this.recordKey) ?? this.seconds));

    this.isSaved = saveGame(this.puzzle, this.history);
    this.seen = `${loadGame(this.puzzle)}`;
    this.forget();
  }

  /** Drops what held only for the last position. */
  forget() {
    [this.hint, this.stepIndex, this.justCrossed] = [[], 0, -1];
  }

  /** @param {number} seconds */
  setClock(seconds) {
    this.seconds = seconds;
    save(this.clockKey, seconds);
  }

  /** Counts a second. If another tab has moved the clock on, this one only follows. */
  tick() {
    const stored = this.isSaved ? load(this.clockKey) : null;
    if (typeof stored === "number" && stored !== this.seconds) this.seconds = stored;
    else this.setClock(this.seconds + 1);
  }
}
