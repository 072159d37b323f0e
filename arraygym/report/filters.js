// The filters of the table of answers. Each turns its value in the address into a test of a row.

const answers = table.answers;
const NOT_GIVEN = "not given";
const SEARCHED = new Map([
  ["task id", ["task"]],
  ["prompt", ["prompt"]],
  ["reply and code", ["code", "completion"]],
  ["detail", ["detail", "mistake"]],
]);
const ALL_TEXT = ["task", "status", "detail", "mistake", "code", "completion", "prompt"];

// A task's answers lie together, so that runs can be read side by side.
const ordered = Array.from(answers.task.keys()).sort((a, b) => answers.task[a] - answers.task[b]);

const same = (name) => [name, name];
const statusOf = (row) => table.statuses[answers.status[row]];
const countsOf = (row) => countsByTask[answers.run[row]].get(answers.task[row]);

function labelFilter(all, label, prefix = "") {
  const values = new Set(summary.breakdowns[label].map(({ value }) => value));
  const ranked = label === "category" ? [...values].sort() : [...values];
  return {
    all,
    options: ranked.map((value) => [value, prefix + value]),
    test: (value) => (row) => (labels[label][answers.task[row]] || NOT_GIVEN) === value,
  };
}

// The answers behind a gap: to the problems of one form and to their origins, where both are graded.
function pairsTest(form) {
  const paired = countsByTask.map((counts) => new Set(Array.from(counts.keys()).flatMap((task) => {
    const pair = [task, taskNumbers.get(originOf(task))];
    const counted = labels.perturbation[task] === form && pair[0] !== pair[1];
    return counted && pair.every((side) => counts.get(side)?.graded) ? pair : [];
  })));
  return (row) => paired[answers.run[row]].has(answers.task[row]);
}

// Those with `options` have a menu. Those with `words` are set by links, and named above the list.
const FILTERS = {
  field: { all: "Search all text", options: Array.from(SEARCHED.keys(), (name) => [name, `Search ${name}`]) },
  run: {
    all: "All runs",
    options: runs.map(({ name }) => same(name)),
    test: (name) => (row) => runs[answers.run[row]].name === name,
  },
  status: {
    all: "Any status",
    options: [["failed", "any failure"],
      ...table.statuses.filter((s) => runs.some((run) => run.statuses[s])).map((s) => [s, spaced(s)])],
    test: (status) => (row) =>
      (status === "failed" ? !["passed", "ungraded"].includes(statusOf(row)) : statusOf(row) === status),
  },
  suite: { ...labelFilter("Any suite", "suite"), hidden: summary.suites.length < 2 },
  category: labelFilter("Any category", "category"),
  form: labelFilter("Any form", "perturbation"),
  difficulty: labelFilter("Any difficulty", "difficulty", "difficulty "),
  mistake: {
    all: "Any mistake",
    options: summary.mistakes.map(({ name }) => same(name)),
    test: (name) => (row) => text(answers.mistake[row]) === name,
  },
  signal: {
    all: "Any signal",
    options: Object.entries(SIGNALS),
    test: (signal) => (row) => countsOf(row).signal === signal,
  },
  task: { words: (id) => `for ${id}`, test: (id) => (row) => table.ids[answers.task[row]] === id },
  problem: { words: (id) => `for all forms of ${id}`, test: (id) => (row) => originOf(answers.task[row]) === id },
  pairs: { words: (form) => `for ${form} problems and their origins`, test: pairsTest },
  change: { words: changeWords, test: changeTest },
  samples: { words: (k) => `for tasks with ${k} or more graded samples`, test: (k) => (row) => countsOf(row).graded >= k },
};

const inUse = () => Object.entries(FILTERS).filter(([name]) => address[name]);
const offers = ({ options }, chosen) => options.some(([value]) => value === chosen);

// The filters that no menu shows. An address from another report can name what this one lacks.
function linkedFilters() {
  return inUse().flatMap(([name, filter]) => {
    if (filter.words) return filter.words(address[name]);
    return offers(filter, address[name]) ? [] : `as this report has no ${name} “${address[name]}”`;
  });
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

// What a row must pass, and a pattern of the words to mark in it.
function chosenTests() {
  const found = (address.search ?? "").matchAll(/(?<!\S)"([^"]+)"(?!\S)|\S+/g);
  const terms = Array.from(found, ([word, phrase]) => (phrase ?? word).replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const tests = [
    ...inUse().flatMap(([name, { test }]) => (test ? test(address[name]) : [])),
    ...terms.map((term) => matcher(term, SEARCHED.get(address.field) ?? ALL_TEXT)),
  ];
  return { tests, pattern: terms.length ? new RegExp(`(${terms.join("|")})`, "i") : null };
}

function startFilters() {
  const search = byId("search");
  const choose = (values, options) => go({ ...address, search: search.value, page: "", open: "", ...values }, "answers", options);
  const menus = Object.entries(FILTERS).filter(([, { options }]) => options).map(([id, { all, options, hidden }]) => {
    const menu = el("select", { id, "aria-label": id, onchange: () => choose({ [id]: menu.value }) },
      el("option", { value: "" }, all), options.map(([value, label]) => el("option", { value }, label)));
    menu.hidden = hidden || !options.length;
    return menu;
  });
  byId("filters").append(...menus);
  // One search is one step for Back, however many keys it took.
  let [typing, begun] = [null, null];
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (search.value === (address.search ?? "")) return;
      choose({}, { replace: begun === entry });
      begun = entry;
    }, 120);
  });
  search.addEventListener("blur", () => (begun = null));
  byId("clear").addEventListener("click", () => showAnswers({}));
  const listed = ["search", "against", ...Object.keys(FILTERS)];
  watch(listed, () => {
    if (search.value !== (address.search ?? "")) search.value = address.search ?? "";
    for (const menu of menus) menu.value = offers(FILTERS[menu.id], address[menu.id]) ? address[menu.id] : "";
    filterAnswers();
  });
  watch([...listed, "page"], drawPage);
  watch([...listed, "page", "open"], openRows);
}
