// What the reader has chosen lives in the address, as in "#answers?run=base&status=failed&page=2".
// Controls only call `go`. The page is drawn from `address`, so Back and reload need nothing more.

let address = {};
const watchers = [];
// For each entry of the history that was left, what had the focus.
const focusLeftAt = new Map();
let entry = 0;

// `draw` runs at the start, and whenever one of the values that `names` lists has changed.
function watch(names, draw) {
  watchers.push({ names, draw, drawn: null });
}

function redraw() {
  for (const watcher of watchers) {
    const values = JSON.stringify(watcher.names.map((name) => address[name]));
    if (values !== watcher.drawn) watcher.draw();
    watcher.drawn = values;
  }
}

function record(method, hash) {
  try {
    history[method]({ entry }, "", hash);
  } catch {
    // A page inside a sandboxed frame has no history. Its controls still work.
  }
}

function go(values, section, { replace = false } = {}) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  address = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  const query = String(new URLSearchParams(address));
  const hash = `#${section}${query && "?"}${query}`;
  if (replace || hash === location.hash) {
    record("replaceState", hash);
  } else {
    focusLeftAt.set(entry++, document.activeElement);
    record("pushState", hash);
  }
  redraw();
}

function focusOn(node, scrolledTo) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
  scrolledTo.scrollIntoView();
}

function jumpTo(name) {
  const section = Array.from(document.querySelectorAll("section")).find(({ id }) => id === name);
  if (section) focusOn(section.querySelector("h2"), section);
}

function readAddress() {
  const [, section, query] = location.hash.match(/^#?([^?]*)(.*)/s);
  address = Object.fromEntries(Array.from(new URLSearchParams(query)).filter(([, value]) => value));
  redraw();
  // The browser knows where the reader was in an entry that has been visited.
  if (history.state) {
    entry = history.state.entry;
    focusLeftAt.get(entry)?.focus({ preventScroll: true });
  } else {
    entry += 1;
    record("replaceState");
    jumpTo(section);
  }
}

function startAddress() {
  addEventListener("popstate", readAddress);
  for (const link of document.querySelectorAll("nav a")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(address, link.hash.slice(1));
      jumpTo(link.hash.slice(1));
    });
  }
  readAddress();
}
