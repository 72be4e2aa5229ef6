// Plays one puzzle to its end, by hints mixed with seeded moves of its own, of which some are
// wrong. For each hint that calls a square the only one left, it gives the group's name, the labels
// of all squares and those of the ringed ones.
const [index, solution] = arguments;
const all = (selector) => [...document.querySelectorAll(selector)];
const [[choice], [hint], [message]] = ["select", "#hint", "#message"].map(all);
choice.selectedIndex = index;
choice.dispatchEvent(new Event("change"));

const [squares, claims] = [all("#board .square"), []];
let seed = index + 1;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const toggleQueen = (at) => squares[at].dispatchEvent(new Event("contextmenu", { bubbles: true }));
const isUnique = /easy|medium|hard/.test(choice.value);
for (let turn = 0; !message.textContent.startsWith("Solved"); turn++) {
  if (turn > 400) throw new Error(`puzzle ${index} is stuck at: ${message.textContent}`);
  const moves = [() => toggleQueen(solution[random(solution.length)]), () => toggleQueen(random(squares.length)), () => squares[random(squares.length)].click()];
  if (isUnique && turn < 30) moves[random(9)]?.();
  hint.click();
  const group = message.textContent.match(/^(.*) has one square left/)?.[1];
  const labels = (found) => found.map((square) => square.ariaLabel);
  if (group) claims.push([group[0].toLowerCase() + group.slice(1), labels(squares), labels(all(".ringed"))]);
  hint.click();
}
return claims;
