// Which view is on show, and the link that holds its problem.

/** @type {(id: string) => HTMLInputElement} */
const fieldOf = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** For each view, what its link holds besides its name. @type {Record<string, () => Record<string, string>>} */
const views = {};
let currentView = "";

/** Puts the view on show and its problem into the address. */
function keepLink() {
  const values = Object.entries(views[currentView]()).filter(([, value]) => value);
  const link = `${new URLSearchParams([["view", currentView], ...values])}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
  try {
    history.replaceState(null, "", `#${link}`);
  } catch {
    // A browser may limit how often the address changes. The next change catches up.
  }
}

/** @type {(name: string) => void} */
function showView(name) {
  if (name !== currentView) scrollTo(0, 0);
  currentView = name;
  for (const each of Object.keys(views)) {
    byId(each).hidden = each !== name;
    byId(`to-${each}`).ariaCurrent = `${each === name}`;
  }
  keepLink();
}

/** Shows a view that the user has asked for, so that Back returns from it. @type {(name: string) => void} */
function goTo(name) {
  if (name !== currentView) history.pushState(null, "", location.href);
  showError();
  showView(name);
}
