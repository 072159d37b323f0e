// The page's data, and the only way that it reaches the document: as text nodes and attributes.

const byId = (id) => document.getElementById(id);

function readBlock(name) {
  const block = byId(`data-${name}`);
  block.remove();
  return JSON.parse(block.textContent);
}

const summary = readBlock("summary");
const table = readBlock("table");
const runs = summary.runs;
const countsByTask = table.counts.map(
  (rows) => new Map(rows.map(([task, passed, graded, signal]) => [task, { passed, graded, signal }])),
);

const everyRun = runs.map((_, run) => run);
const runNamed = (name) => runs.findIndex((run) => run.name === name);
const taskNumbers = new Map(table.ids.map((id, task) => [id, task]));
const labels = table.labels;
const originOf = (task) => labels.origin[task] || table.ids[task];

const textBlocks = [];
function text(position) {
  const block = Math.floor(position / table.texts_a_block);
  textBlocks[block] ??= readBlock(`texts-${block}`);
  return textBlocks[block][position % table.texts_a_block];
}

function fill(node, classes, options, children) {
  if (classes.length) node.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(options)) {
    // The policy refuses style attributes, but not styles that a script sets one by one.
    if (name === "style") Object.assign(node.style, value);
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

// `spec` is "tag.class.class". Children that are false, null or "" are left out.
function el(spec, options = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElement(tag), classes, options, children);
}

function svg(spec, options = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, options, children);
}

const whole = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
const families = ({ families: n }) => (n === 1 ? "1 family" : `${whole(n)} families`);
const spaced = (status) => status.replaceAll("_", " ");
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// One failure in thousands must not read as 100.0, nor one pass as 0.0.
const points = (x) => (x > 0 && x < 1 ? Math.min(Math.max(100 * x, 0.1), 99.9) : 100 * x).toFixed(1);
const percent = (x) => `${points(x)}%`;
const signed = (x) => (Math.abs(x) < 0.0005 ? "0.0" : (x < 0 ? "−" : "+") + points(Math.abs(x)));
const span = (score) => `${points(score.low)}–${points(score.high)}`;
const signedSpan = (gap) => `${signed(gap.low)} to ${signed(gap.high)}`;
const beyondNoise = (gap) => gap.low > 0 || gap.high < 0;

// Pairs of a value and the runs that have it.
function runsBy(values) {
  const found = new Map();
  values.forEach((value, run) => found.set(value, [...(found.get(value) ?? []), run]));
  return [...found];
}

// A sentence on the runs whose rows have no such field at all, or "" if there are none.
function lacking(field) {
  const names = runs.filter(({ absent }) => absent.includes(field)).map(({ name }) => name);
  const whose = names.length < runs.length ? ` of ${names.join(", ")}` : "";
  return names.length ? `The rows${whose} have no “${field}” field.` : "";
}

const SIGNALS = {
  never: "every sample fails",
  mixed: "in between",
  always: "every sample passes",
  unknown: "under two graded samples",
};
