// Plays one puzzle to its end by hints, after seeded moves of which up to two are wrong. For each
// step of a hint it gives the message, the button, the label of each square, and the corner of each
// block that is framed.
const [index, solution, seedOfGame] = arguments;
const all = (selector) => [...document.querySelectorAll(selector)];
const [[choice], [hint], [reset], [message]] = ["select", "#hint", "#reset", "#message"].map(all);
choice.selectedIndex = index;
choice.dispatchEvent(new Event("change"));
reset.click();

const [squares, steps] = [all("#board .square"), []];
let seed = 7919 * seedOfGame + index + 1;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (isRight) => {
  const choices = squares.filter((square, at) => solution.includes(at) === isRight && !/queen|cross/.test(square.dataset.sign));
  return choices[random(choices.length)];
};
const placeQueen = (square) => square?.dispatchEvent(new Event("contextmenu", { bubbles: true }));
const moves = { right: [() => placeQueen(pick(true)), () => pick(false)?.click()], wrong: [() => placeQueen(pick(false)), () => pick(true)?.click()] };

const wrongTurns = [random(4), random(12)];
for (let turn = 0; !message.textContent.startsWith("Solved"); turn++) {
  if (turn > 300) throw new Error(`puzzle ${index} is stuck at: ${message.textContent}`);
  if (turn < 12) moves.right[random(5)]?.();
  wrongTurns.filter((own) => own === turn).forEach(() => moves.wrong[random(2)]());
  do {
    hint.click();
    const blocks = all(".block").map(({ style }) => ["--row", "--col"].map((name) => Number(style.getPropertyValue(name))));
    if (hint.textContent !== "Hint") steps.push([message.textContent, hint.textContent, squares.map((square) => square.ariaLabel), blocks]);
  } while (hint.textContent === "Go on");
  hint.click();
}
return steps;
