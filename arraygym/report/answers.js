// The table of answers. Only one page of it is ever in the document, and a row's body once opened.

const PAGE_ROWS = 25;
const PREVIEW_CHARS = 300;
const view = { rows: ordered, page: 0, pattern: null };

// Paging above the list and below it.
const pagers = ["above", "below"].map((place) => {
  const turnTo = (page) => {
    go({ ...address, open: "", page: page > 0 ? Math.min(page + 1, pageCount()) : "" }, "answers");
    // The reader goes on at the top of the new page, and a disabled button cannot hold the focus.
    if (place === "below") focusOn(byId("found"), byId("above"));
    else if (document.activeElement.disabled !== false) byId("found").focus();
  };
  const parts = {
    previous: el("button.previous", { onclick: () => turnTo(view.page - 1) }, "Previous"),
    page: el("input.page", {
      type: "number", min: 1, "aria-label": "Page", onchange: ({ target }) => turnTo(Math.trunc(target.value) - 1),
    }),
    pages: el("span.pages"),
    next: el("button.next", { onclick: () => turnTo(view.page + 1) }, "Next"),
  };
  byId(place).append(el("span.turn", {}, Object.values(parts)));
  return parts;
});

const pageCount = () => Math.max(Math.ceil(view.rows.length / PAGE_ROWS), 1);

function filterAnswers() {
  const { tests, pattern } = chosenTests();
  Object.assign(view, { rows: ordered.filter((row) => tests.every((test) => test(row))), pattern });
  byId("clear").hidden = !tests.length;
  // "8 of 8" would read as if a run that was cut short were whole.
  const all = plural(ordered.length, "answer");
  if (address.change) view.rows = oneForEachTask(view.rows);
  const some = view.rows.length < ordered.length ? `${whole(view.rows.length)} of ${all}` : all;
  byId("found").textContent = [address.change ? plural(view.rows.length, "task") : some, ...linkedFilters()].join(", ");
}

function drawPage() {
  const pages = pageCount();
  view.page = Math.min(Math.max(Math.trunc(address.page) || 1, 1), pages) - 1;
  const shown = view.rows.slice(view.page * PAGE_ROWS, (view.page + 1) * PAGE_ROWS);
  byId("rows").replaceChildren(...(shown.length ? shown.map(answerRow) : [note("No answer matches.")]));
  byId("below").hidden = pages === 1;
  for (const pager of pagers) {
    Object.assign(pager.page, { value: view.page + 1, max: pages });
    pager.pages.textContent = `of ${whole(pages)}`;
    pager.previous.disabled = view.page === 0;
    pager.next.disabled = view.page === pages - 1;
  }
}

// Replace all filters by those given, and go to the list. `run` and `task` are positions.
function showAnswers({ run, task, ...chosen }, opener) {
  const { k, runs: compared, baseline, sort } = address;
  opener?.focus({ preventScroll: true });
  go({ k, runs: compared, baseline, sort, run: runs[run]?.name, task: table.ids[task], ...chosen }, "answers");
  focusOn(byId("found"), byId("answers"));
}

const answersLink = (chosen, words) =>
  el("button.link", { onclick: ({ currentTarget }) => showAnswers(chosen, currentTarget) }, words);

function marked(content) {
  const MOST_PARTS = 400;
  const parts = view.pattern ? content.split(view.pattern, MOST_PARTS) : [];
  const rest = content.slice(sum(parts.map((part) => part.length)));
  return [...parts.map((part, i) => (i % 2 ? el("mark", {}, part) : part)), rest];
}

const badge = (row) => el(`span.badge.${statusOf(row)}`, {}, spaced(statusOf(row)));

function answerRow(row) {
  const preview = ["mistake", "detail", "code"].map((field) => text(answers[field][row])).find(Boolean);
  return el("details.answer", { "data-row": row, ontoggle: recordOpenRows }, el("summary", {},
    el("span.task", {}, el("span.id", {}, marked(table.ids[answers.task[row]])), " ",
      el("span.note", {}, labels.perturbation[answers.task[row]])),
    el("span", {}, runLabel(answers.run[row]), address.change && changedCounts(row)),
    el("span", {}, badge(row)),
    el("span.preview", {}, marked((preview ?? "").slice(0, PREVIEW_CHARS)))));
}

function openRows() {
  const wanted = (address.open ?? "").split("-");
  for (const node of byId("rows").querySelectorAll("details")) {
    node.open = wanted.includes(node.dataset.row);
    const row = Number(node.dataset.row);
    if (node.open && node.children.length < 2) node.append(address.change ? changeBody(row) : answerBody(row));
  }
}

function recordOpenRows() {
  const open = Array.from(byId("rows").querySelectorAll("[open]"), (node) => node.dataset.row).join("-");
  if (open !== (address.open ?? "")) go({ ...address, open }, "answers", { replace: true });
}

function originLink(task, run) {
  const id = originOf(task);
  if (id === table.ids[task]) return null;
  const origin = taskNumbers.get(id);
  if (origin === undefined) return `its origin, ${id}, is not in these runs`;
  return answersLink({ task: origin, run: countsByTask[run].has(origin) ? run : undefined }, `its origin, ${id}`);
}

function answerBody(row) {
  const task = answers.task[row];
  const [category, form, difficulty] = ["category", "perturbation", "difficulty"].map((name) => labels[name][task]);
  const { passed, graded } = countsByTask[answers.run[row]].get(task);
  const facts = [category, form, difficulty && `difficulty ${difficulty}`,
    graded && `this run passes ${whole(passed)} of ${plural(graded, "graded sample")}`,
    originLink(task, answers.run[row]),
    labels.origin[task] && answersLink({ problem: originOf(task) }, "all forms of this problem")];
  return el("div.body", {},
    note(facts.filter(Boolean).map((fact) => [fact, " · "]), answersLink({ task }, "all answers to this task")),
    el("div", {}, promptOf(row)), el("div", {}, outcomeOf(row)));
}

function textBlock(row, title, field, draw = marked) {
  const content = text(answers[field][row]);
  return content && el(`div.${field}`, {}, el("h4", {}, title), el("pre", { tabindex: 0 }, draw(content)));
}

const promptOf = (row) => textBlock(row, "Prompt", "prompt") || note("The row has no prompt.");

function outcomeOf(row) {
  // Details name lines of the code.
  const numbered = (code) => code.split(/(?<=\n)/).map((line) => el("span.line", {}, marked(line)));
  return [textBlock(row, "Named mistake", "mistake"), textBlock(row, "Detail", "detail"),
    textBlock(row, "Code taken from the reply", "code", numbered),
    textBlock(row, "Reply", "completion") || note("The row has no reply.")];
}
