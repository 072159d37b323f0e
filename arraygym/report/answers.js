// The table of answers. Only one page of it is ever in the document, and a row's body once opened.

const PAGE_ROWS = 25;
const PREVIEW_CHARS = 300;
const answers = table.answers;
const SEARCHED = {
  "": ["task", "status", "detail", "mistake", "code", "completion", "prompt"],
  "task id": ["task"],
  prompt: ["prompt"],
  "reply and code": ["code", "completion"],
  detail: ["detail", "mistake"],
};

// A task's answers lie together, so that runs can be read side by side.
const ordered = Array.from(answers.task.keys()).sort((a, b) => answers.task[a] - answers.task[b]);
const view = { rows: ordered, page: 0, task: null, pattern: null };

function select(id, all, options) {
  const node = el("select", { id, "aria-label": id, onchange: applyFilters },
    el("option", { value: "" }, all),
    options.map(([value, label]) => el("option", { value }, label)));
  node.hidden = !options.length;
  byId("filters").append(node);
  return node;
}

const same = (name) => [name, name];
const failing = table.statuses.filter((status) => status !== "passed" && status !== "ungraded");
const filters = {
  field: select("field", "Search all text", Object.keys(SEARCHED).slice(1).map((f) => [f, `Search ${f}`])),
  run: select("run", "All runs", runs.map(({ name }, run) => [run, name])),
  status: select("status", "Any status", [["failed", "any failure"],
    ...table.statuses.filter((s) => runs.some((run) => run.statuses[s])).map((s) => [s, spaced(s)])]),
  category: select("category", "Any category",
    [...new Set(table.labels.map(([category]) => category))].filter(Boolean).sort().map(same)),
  mistake: select("mistake", "Any mistake", summary.mistakes.map(({ name }) => same(name))),
  signal: select("signal", "Any training signal", Object.entries(SIGNALS)),
};

function searchTerms() {
  const found = byId("search").value.matchAll(/(?<!\S)"([^"]+)"(?!\S)|\S+/g);
  return Array.from(found, ([word, phrase]) => (phrase ?? word).replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
}

// Answers share texts, so each text is searched once however many rows hold it.
function matcher(term, fields) {
  const pattern = new RegExp(term, "i");
  const once = (size, read) => {
    const known = new Int8Array(size);
    return (position) => (known[position] ||= pattern.test(read(position)) ? 1 : -1) > 0;
  };
  const inText = once(table.texts, text);
  const special = {
    task: once(table.ids.length, (task) => table.ids[task]),
    status: once(table.statuses.length, (s) => `${table.statuses[s]} ${spaced(table.statuses[s])}`),
  };
  const tests = fields.map((field) => [answers[field], special[field] ?? inText]);
  return (row) => tests.some(([column, holds]) => holds(column[row]));
}

function applyFilters() {
  const [field, run, status, category, mistake, signal] = Object.values(filters).map((f) => f.value);
  const statuses = status === "failed" ? failing : [status];
  const terms = searchTerms();
  const tests = [
    view.task !== null && ((row) => answers.task[row] === view.task),
    run && ((row) => answers.run[row] === Number(run)),
    status && ((row) => statuses.includes(table.statuses[answers.status[row]])),
    category && ((row) => table.labels[answers.task[row]][0] === category),
    signal && ((row) => countsByTask[answers.run[row]].get(answers.task[row]).signal === signal),
    mistake && ((row) => text(answers.mistake[row]) === mistake),
    ...terms.map((term) => matcher(term, SEARCHED[field])),
  ].filter(Boolean);
  view.rows = ordered.filter((row) => tests.every((test) => test(row)));
  view.pattern = terms.length ? new RegExp(`(${terms.join("|")})`, "i") : null;
  byId("clear").hidden = !tests.length;
  turnTo(0);
}

// Replace all filters by those given.
function setFilters({ task = null, ...chosen }) {
  view.task = task;
  byId("search").value = "";
  for (const [name, node] of Object.entries(filters)) node.value = chosen[name] ?? "";
  applyFilters();
}

function showAnswers(chosen) {
  setFilters(chosen);
  byId("answers").scrollIntoView();
}

function turnTo(page) {
  const pages = Math.max(Math.ceil(view.rows.length / PAGE_ROWS), 1);
  view.page = Math.min(Math.max(page, 0), pages - 1);
  const shown = view.rows.slice(view.page * PAGE_ROWS, (view.page + 1) * PAGE_ROWS);
  byId("rows").replaceChildren(...(shown.length ? shown.map(answerRow) : [note("No answer matches.")]));
  byId("found").textContent = `${whole(view.rows.length)} of ${plural(ordered.length, "answer")}`
    + (view.task === null ? "" : `, for ${table.ids[view.task]}`);
  Object.assign(byId("page"), { value: view.page + 1, max: pages });
  byId("pages").textContent = `of ${whole(pages)}`;
  byId("previous").disabled = view.page === 0;
  byId("next").disabled = view.page === pages - 1;
}

function marked(content) {
  const MOST_PARTS = 400;
  const parts = view.pattern ? content.split(view.pattern, MOST_PARTS) : [];
  const rest = content.slice(sum(parts.map((part) => part.length)));
  return [...parts.map((part, i) => (i % 2 ? el("mark", {}, part) : part)), rest];
}

function answerRow(row) {
  const status = table.statuses[answers.status[row]];
  const preview = ["mistake", "detail", "code"].map((field) => text(answers[field][row])).find(Boolean);
  const node = el("details.answer", {}, el("summary", {},
    el("span.id", {}, marked(table.ids[answers.task[row]])),
    runLabel(answers.run[row]),
    el("span", {}, el(`span.badge.${status}`, {}, spaced(status))),
    el("span.preview", {}, marked((preview ?? "").slice(0, PREVIEW_CHARS)))));
  node.addEventListener("toggle", () => node.append(answerBody(row)), { once: true });
  return node;
}

function answerBody(row) {
  const task = answers.task[row];
  const [category, form, difficulty] = table.labels[task];
  const { passed, graded } = countsByTask[answers.run[row]].get(task);
  const facts = [category, form, difficulty && `difficulty ${difficulty}`,
    graded && `this run passes ${whole(passed)} of ${plural(graded, "graded sample")}`];
  // Details name lines of the code.
  const numbered = (code) => code.split(/(?<=\n)/).map((line) => el("span.line", {}, marked(line)));
  const block = (title, field, draw = marked) => {
    const content = text(answers[field][row]);
    return content && el(`div.${field}`, {}, el("h4", {}, title), el("pre", { tabindex: 0 }, draw(content)));
  };
  return el("div.body", {},
    note(facts.filter(Boolean).map((fact) => `${fact} · `),
      el("button.link", { onclick: () => showAnswers({ task }) }, "all answers to this task")),
    el("div", {}, block("Prompt", "prompt") || note("The row has no prompt.")),
    el("div", {}, block("Named mistake", "mistake"), block("Detail", "detail"),
      block("Code taken from the reply", "code", numbered),
      block("Reply", "completion") || note("The row has no reply.")));
}

function startAnswers() {
  let typing;
  byId("search").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(applyFilters, 120);
  });
  byId("clear").addEventListener("click", () => setFilters({}));
  byId("previous").addEventListener("click", () => turnTo(view.page - 1));
  byId("next").addEventListener("click", () => turnTo(view.page + 1));
  byId("page").addEventListener("change", ({ target }) => turnTo(Math.trunc(target.value) - 1));
  applyFilters();
}
