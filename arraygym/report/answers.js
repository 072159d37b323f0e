// The table of answers. Only one page of it is ever in the document, and a row's body once opened.

const PAGE_ROWS = 25;
const PREVIEW_CHARS = 300;
const view = { rows: ordered, page: 0, pattern: null };

// Paging above the list and below it.
const pagers = ["above", "below"].map((place) => {
  const turnTo = (page) => {
    go({ ...address, page: page > 0 ? Math.min(page + 1, pageCount()) : "" }, "answers");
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
  byId("found").textContent = [view.rows.length < ordered.length ? `${whole(view.rows.length)} of ${all}` : all,
    ...linkedFilters()].join(", ");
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
  const { k, runs: compared } = address;
  opener?.focus({ preventScroll: true });
  go({ k, runs: compared, run: runs[run]?.name, task: table.ids[task], ...chosen }, "answers");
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

function answerRow(row) {
  const status = table.statuses[answers.status[row]];
  const preview = ["mistake", "detail", "code"].map((field) => text(answers[field][row])).find(Boolean);
  const node = el("details.answer", {}, el("summary", {},
    el("span.task", {}, el("span.id", {}, marked(table.ids[answers.task[row]])), " ",
      el("span.note", {}, labels.perturbation[answers.task[row]])),
    runLabel(answers.run[row]),
    el("span", {}, el(`span.badge.${status}`, {}, spaced(status))),
    el("span.preview", {}, marked((preview ?? "").slice(0, PREVIEW_CHARS)))));
  node.addEventListener("toggle", () => node.append(answerBody(row)), { once: true });
  return node;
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
  // Details name lines of the code.
  const numbered = (code) => code.split(/(?<=\n)/).map((line) => el("span.line", {}, marked(line)));
  const block = (title, field, draw = marked) => {
    const content = text(answers[field][row]);
    return content && el(`div.${field}`, {}, el("h4", {}, title), el("pre", { tabindex: 0 }, draw(content)));
  };
  return el("div.body", {},
    note(facts.filter(Boolean).map((fact) => [fact, " · "]), answersLink({ task }, "all answers to this task")),
    el("div", {}, block("Prompt", "prompt") || note("The row has no prompt.")),
    el("div", {}, block("Named mistake", "mistake"), block("Detail", "detail"),
      block("Code taken from the reply", "code", numbered),
      block("Reply", "completion") || note("The row has no reply.")));
}
