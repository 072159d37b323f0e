// The top of the page: each run's score with what it rests on, and the scores broken down.

// For each label of a task, its filter.
const BREAKDOWNS = { difficulty: "difficulty", category: "category", perturbation: "form", suite: "suite" };

function pairedDifference(lead) {
  const beyond = beyondNoise(lead);
  return el("p.note.lead", {}, `Paired difference from ${runs[0].name}: `, el("b", {}, `${signed(lead.value)} points`),
    ` (${signedSpan(lead)}) on ${plural(lead.tasks, "shared task")} in ${families(lead)} `,
    el(beyond ? "span.noise.beyond" : "span.noise", {}, beyond ? "beyond noise" : "within noise"));
}

// `told` are the sentences that the page has said of every run.
function card(run, told) {
  const { scores, lead, statuses, planned, basis, cautions } = runs[run];
  const score = scores.at[1];
  const own = basis.filter((sentence) => !cautions.includes(sentence) && !told.includes(sentence));
  const graded = planned > scores.answers
    ? `${whole(scores.graded)} of ${whole(planned)} planned answers graded`
    : plural(scores.graded, "graded answer");
  return el("div.panel.card", {},
    el("h2", {}, runLabel(run)),
    el("p.headline", {}, el("b", {}, score ? percent(score.value) : "–"), score ? ` pass@1, ${span(score)}` : " no score"),
    el("p.note.counts", {}, plural(score?.tasks ?? 0, "task"), score && ` in ${families(score)}`, " · ", answersLink({ run }, graded),
      statuses.ungraded > 0 && [" · ", answersLink({ run, status: "ungraded" }, `${whole(statuses.ungraded)} ungraded`)]),
    lead && pairedDifference(lead),
    own.length > 0 && el("p.note.basis", {}, own.join(" ")),
    cautions.map((caution) => el("p.caution", {}, caution)));
}

function drawSeries(told) {
  const plot = el("div");
  const hollow = everyRun.some(lacksAnswers) ? " A hollow mark is a run that is incomplete or has fewer tasks." : "";
  byId("series").append(panel(`pass@1 by ${summary.steps ? "checkpoint" : "run"}`,
    note(`Lines are 95% intervals.${hollow}`), plot,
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
  byId("paired").hidden = !runs.some(({ lead }) => lead);
  if (summary.many) drawSeries(told);
}

// A dozen bars for each category cannot be read, so a series starts with its ends and its middle.
function comparedRuns() {
  if (!summary.many) return everyRun;
  const numbers = (address.runs ?? "").split("-").map(Number);
  const chosen = everyRun.filter((run) => numbers.includes(run + 1));
  return chosen.length ? chosen : [0, Math.floor((runs.length - 1) / 2), runs.length - 1];
}

function breakdown(label, k, shown) {
  const title = BREAKDOWNS[label];
  const groups = summary.breakdowns[label].map(({ suite, value, ...group }) =>
    ({ ...group, k, chosen: { suite, [title]: value } }));
  if (groups.length < (label === "suite" ? 2 : 1)) return [];
  const mean = ({ scores }) => {
    const values = shown.flatMap((run) => scores[run].at[k]?.value ?? []);
    return values.length ? sum(values) / values.length : -1;
  };
  const ranked = label === "category";
  if (ranked) groups.sort((a, b) => mean(b) - mean(a));
  const node = panel(`pass@${k} by ${title}`, legend(shown), scoreChart(groups, shown),
    ranked && groups.length > 1 && note(shown.length > 1 ? "Highest first, by the mean of these runs." : "Highest first."));
  return Object.assign(node, { id: `by-${label}` });
}

function drawScores() {
  const k = summary.ks.find((each) => String(each) === address.k) ?? 1;
  const shown = comparedRuns();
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
  watch(["k", "runs"], drawScores);
}
