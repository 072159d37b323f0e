// The top of the page: each run's score with what it rests on, and the scores broken down.

// For each label of a task, its filter.
const BREAKDOWNS = { difficulty: "difficulty", category: "category", perturbation: "form", suite: "suite" };

function pairedDifference(run, base, from = runs[base].name) {
  const lead = runs[run].leads[base];
  if (!lead) return null;
  const beyond = beyondNoise(lead);
  return el("p.note.lead", {}, `Paired difference from ${from}: `, el("b", {}, `${signed(lead.value)} points`),
    ` (${signedSpan(lead)}) on ${plural(lead.tasks, "shared task")} in ${families(lead)} `,
    el(beyond ? "span.noise.beyond" : "span.noise", {}, beyond ? "beyond noise" : "within noise"),
    " ", changeLinks(run, base));
}

// A run that follows the best is compared with that too, since a gain over the baseline can hide a fall.
function drawLeads() {
  const [base, best] = [Math.max(runNamed(address.baseline), 0), summary.best];
  byId("baseline").querySelector("select").value = runs[base].name;
  document.querySelectorAll(".leads").forEach((node, run) => node.replaceChildren(el("div", {},
    run === base && runs.length > 1 && note("The baseline."), pairedDifference(run, base),
    best !== null && best !== base && run > best && pairedDifference(run, best, `the best, ${runs[best].name}`))));
}

// A menu of the runs, whose choice is `name` in the address.
const runMenu = (name, section, ...first) =>
  el("select", { onchange: ({ target }) => go({ ...address, [name]: target.value }, section) }, first, runOptions());

// `told` are the sentences that the page has said of every run.
function card(run, told) {
  const { scores, statuses, planned, basis, cautions } = runs[run];
  const score = scores.at[1];
  const own = basis.filter((sentence) => !cautions.includes(sentence) && !told.includes(sentence));
  const graded = planned > scores.answers
    ? `${whole(scores.graded)} of ${whole(planned)} planned answers graded`
    : plural(scores.graded, "graded answer");
  return el("div.panel.card", {},
    el("h2", {}, runLabel(run), run === summary.best && [" ", el("span.best", {}, "best")]),
    el("p.headline", {}, el("b", {}, score ? percent(score.value) : "–"), score ? ` pass@1, ${span(score)}` : " no score"),
    el("p.note.counts", {}, plural(score?.tasks ?? 0, "task"), score && ` in ${families(score)}`, " · ", answersLink({ run }, graded),
      statuses.ungraded > 0 && [" · ", answersLink({ run, status: "ungraded" }, `${whole(statuses.ungraded)} ungraded`)]),
    el("div.leads"),
    own.length > 0 && el("p.note.basis", {}, own.join(" ")),
    cautions.map((caution) => el("p.caution", {}, caution)));
}

function drawSeries(told) {
  const plot = el("div");
  const hollow = everyRun.some(lacksAnswers) ? " A hollow mark is a run that is incomplete or has fewer tasks." : "";
  const even = summary.steps && !placesToScale() ? " The steps are spaced evenly, and not to scale." : "";
  byId("series").append(panel(`pass@1 by ${summary.steps ? "checkpoint" : "run"}`,
    note(`Lines are 95% intervals.${even}${hollow}`), plot,
    told.length > 0 && el("p.note.basis", {}, el("b", {}, "For every run: "), told.join(" "))));
  let drawnAt = 0;
  const draw = () => {
    if (plot.clientWidth === drawnAt) return;
    drawnAt = plot.clientWidth;
    plot.replaceChildren(checkpointCurve(Math.max(drawnAt, 240)));
  };
  addEventListener("resize", draw);
  draw();
}

function drawOverview() {
  const names = runs.map(({ name }) => name);
  document.title = `${summary.many ? `${names[0]} to ${names.at(-1)}` : names.join(", ")} · arraygym report`;
  document.body.classList.toggle("many", summary.many);
  const planned = sum(runs.map((run) => run.planned));
  byId("scope").textContent = [summary.suites.join(", "), plural(runs.length, "run"), plural(table.ids.length, "task"),
    plural(ordered.length, "answer") + (planned > ordered.length ? ` of ${whole(planned)} planned` : "")].join(" · ");
  byId("warnings").append(...summary.warnings.map((warning) => el("li", {}, warning)));
  const ofAll = (sentence) => runs.every(({ basis, cautions }) => basis.includes(sentence) && !cautions.includes(sentence));
  const told = summary.many ? runs[0].basis.filter(ofAll) : [];
  byId("cards").append(...everyRun.map((run) => card(run, told)));
  byId("paired").hidden = byId("baseline").hidden = !runs.some(({ leads }) => leads.some(Boolean));
  byId("baseline").append(runMenu("baseline", ""));
  watch(["baseline"], drawLeads);
  if (summary.many) drawSeries(told);
}

// A dozen bars for each category cannot be read, so a series starts with its ends and its middle.
function comparedRuns() {
  if (!summary.many) return everyRun;
  const numbers = (address.runs ?? "").split("-").map(Number);
  const chosen = everyRun.filter((run) => numbers.includes(run + 1));
  return chosen.length ? chosen : [0, Math.floor((runs.length - 1) / 2), runs.length - 1];
}

const sortChoice = el("label.choice", { id: "sort" }, "Highest first, by ",
  runMenu("sort", "scores", el("option", { value: "" }, "the mean of these runs")));

function breakdown(label, k, shown) {
  const title = BREAKDOWNS[label];
  const groups = summary.breakdowns[label].map(({ suite, value, ...group }) =>
    ({ ...group, k, chosen: { suite, [title]: value } }));
  if (groups.length < (label === "suite" ? 2 : 1)) return [];
  const sortedBy = runNamed(address.sort);
  const mean = ({ scores }) => {
    const values = (sortedBy < 0 ? shown : [sortedBy]).flatMap((run) => scores[run].at[k]?.value ?? []);
    return values.length ? sum(values) / values.length : -1;
  };
  const ranked = label === "category";
  if (ranked) groups.sort((a, b) => mean(b) - mean(a));
  const node = panel(`pass@${k} by ${title}`, legend(shown), scoreChart(groups, shown),
    ranked && groups.length > 1 && (runs.length > 1 ? sortChoice : note("Highest first.")));
  return Object.assign(node, { id: `by-${label}` });
}

function drawScores() {
  const k = summary.ks.find((each) => String(each) === address.k) ?? 1;
  const shown = comparedRuns();
  const focused = document.activeElement;
  const scores = runs.map((run) => run.scores);
  const largest = summary.ks.at(-1);
  const short = scores.some(({ at }) => at[largest]?.tasks !== at[1]?.tasks);
  const overall = panel(largest > 1 ? "pass@k" : "pass@1 on all tasks", legend(shown),
    largest > 1 && passCurve(shown),
    scoreChart(summary.ks.map((each) => ({ name: `pass@${each}`, k: each, scores })), shown),
    short && note("pass@k leaves out the tasks with fewer than k graded samples."));
  const breakdowns = Object.keys(BREAKDOWNS).flatMap((label) => breakdown(label, k, shown));
  // Two columns of about equal height: the longest breakdown, and what else fits beside it.
  const rows = (node) => node.querySelectorAll("tr").length + (node.querySelector("svg") ? 11 : 3);
  const columns = [[overall], []];
  for (const node of breakdowns.sort((a, b) => rows(b) - rows(a))) {
    columns[Number(sum(columns[1].map(rows)) < sum(columns[0].map(rows)))].push(node);
  }
  byId("score-charts").replaceChildren(...columns.map((nodes) => el("div", {}, nodes)));
  sortChoice.lastChild.value = runs[runNamed(address.sort)]?.name ?? "";
  if (sortChoice.contains(focused)) focused.focus({ preventScroll: true });
  for (const button of byId("ks").children) button.setAttribute("aria-pressed", button.value === `${k}`);
  for (const button of byId("compared").querySelectorAll("[value]")) {
    button.setAttribute("aria-pressed", shown.includes(Number(button.value)));
  }
}

function startScores() {
  const choose = (values) => go({ ...address, ...values }, "scores");
  const compare = (chosen) => chosen.length && choose({ runs: chosen.map((run) => run + 1).join("-") });
  const toggle = (run) => compare(everyRun.filter((each) => comparedRuns().includes(each) !== (each === run)));
  if (summary.ks.length > 1) {
    byId("ks").append(...summary.ks.map((k) => el("button", { value: k, onclick: () => choose({ k }) }, `pass@${k}`)));
  }
  if (summary.many) {
    byId("compared").append(note("Runs shown:"),
      ...everyRun.map((run) => el("button", { value: run, onclick: () => toggle(run) }, runLabel(run))),
      el("button.link", { onclick: () => compare(everyRun) }, "Show all"));
  }
  const missing = ["category", "difficulty"].filter((label) => !summary.breakdowns[label].length && lacking(label));
  byId("unlabelled").textContent = missing.map((label) => `${lacking(label)} There is no breakdown by it.`).join(" ");
  byId("unlabelled").hidden = !missing.length;
  watch(["k", "runs", "sort"], drawScores);
}
