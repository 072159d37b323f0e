// The sections above and below the table of answers.

const FIRST_MISTAKES = 8;
const MOST_SQUARES = 1200;
const BREAKDOWNS = { difficulty: "difficulty", category: "category", perturbation: "form", suite: "suite" };

function drawOverview() {
  document.title = `${runs.map(({ name }) => name).join(", ")} · arraygym report`;
  byId("scope").textContent = [summary.suites.join(", "), plural(runs.length, "run"),
    plural(table.ids.length, "task"), plural(ordered.length, "answer")].join(" · ");
  byId("warnings").append(...summary.warnings.map((warning) => el("li", {}, warning)));
  byId("cards").append(...runs.map(({ scores, lead, statuses }, run) => {
    const score = scores.at[1];
    return el(`div.panel.card.${colour(run)}`, {},
      el("h2", {}, runLabel(run)),
      el("p.headline", {}, el("b", {}, score ? percent(score.value) : "–"),
        score ? ` pass@1, ${span(score)}` : " no score"),
      note(`${plural(score?.tasks ?? 0, "task")} · ${plural(scores.graded, "graded answer")}`,
        statuses.ungraded > 0 && [" · ", el("button.link",
          { onclick: () => showAnswers({ run, status: "ungraded" }) }, `${whole(statuses.ungraded)} ungraded`)]),
      lead && el("p.note.lead", {}, el("b", {}, signed(lead.value)),
        ` (${signedSpan(lead)}) against ${runs[0].name}, on ${plural(lead.tasks, "shared task")}`));
  }));
}

function drawScores(k) {
  const scores = runs.map((run) => run.scores);
  const largest = summary.ks.at(-1);
  const short = scores.some(({ at }) => at[largest]?.tasks !== at[1]?.tasks);
  const overall = panel(largest > 1 ? "pass@k" : "pass@1 on all tasks", legend(),
    largest > 1 && passCurve(),
    scoreChart(summary.ks.map((k) => ({ name: `pass@${k}`, k, scores }))),
    short && note("pass@k leaves out the tasks with fewer than k graded samples."));
  const breakdowns = Object.entries(BREAKDOWNS).flatMap(([label, title]) => {
    const groups = summary.breakdowns[label];
    if (groups.length < (label === "suite" ? 2 : 1)) return [];
    const chart = scoreChart(groups.map((group) => ({ ...group, k })));
    return [Object.assign(panel(`pass@${k} by ${title}`, legend(), chart), { id: `by-${label}` })];
  });
  // Two columns of about equal height: the longest breakdown, and what else fits beside it.
  const rows = (node) => node.querySelectorAll("tr").length + (node.querySelector("svg") ? 11 : 3);
  const columns = [[overall], []];
  for (const node of breakdowns.sort((a, b) => rows(b) - rows(a))) {
    columns[Number(sum(columns[1].map(rows)) < sum(columns[0].map(rows)))].push(node);
  }
  byId("score-charts").replaceChildren(...columns.map((nodes) => el("div", {}, nodes)));
  for (const button of byId("ks").children) button.setAttribute("aria-pressed", button.value === `${k}`);
}

function drawGaps() {
  const gaps = summary.gaps.flatMap((form) => form.runs.map(({ gap }) => gap)).filter(Boolean);
  const reach = Math.ceil(4 * Math.max(0.25, ...gaps.flatMap(({ low, high }) => [-low, high]))) / 4;
  const panels = [...new Set(summary.gaps.map(({ suite }) => suite))].map((suite) => {
    const forms = summary.gaps.filter((form) => form.suite === suite);
    const unpaired = forms.some((form) => form.runs.some(({ pairs, problems }) => pairs < problems));
    return panel(suite, legend(), gapChart(forms, reach),
      unpaired && note("A problem is left out unless the run has graded both it and its origin."));
  });
  const none = "These runs hold no perturbed problem. DS-1000 and the test split of numpy-tasks have them.";
  byId("memorisation").append(...(panels.length ? panels : [el("div.panel", {}, note(none))]));
}

function countLink(count, chosen) {
  if (!count) return el("span.note", {}, "0");
  return el("button.link", { onclick: () => showAnswers(chosen) }, whole(count));
}

function drawFailures() {
  const present = table.statuses.filter((status) => runs.some((run) => run.statuses[status]));
  const graded = present.filter((status) => status !== "ungraded");
  const bars = runs.map(({ statuses }, run) =>
    [runLabel(run), stack(graded.map((status) => [status, statuses[status], spaced(status)]))]);
  const byStatus = runTable(present.map((status) => [
    el(`span.key.${status}`, {}, spaced(status)),
    runs.map(({ statuses, scores }, run) => [
      countLink(statuses[status], { run, status }),
      el("span.share", {}, status !== "ungraded" && scores.graded > 0 && percent(statuses[status] / scores.graded)),
    ]),
  ]));
  const mistakes = (shown) => runTable(shown.map(({ name, counts }) =>
    [name, counts.map((count, run) => countLink(count, { run, mistake: name }))]));
  const first = mistakes(summary.mistakes.slice(0, FIRST_MISTAKES));
  const more = summary.mistakes.length > FIRST_MISTAKES && el("button.more", {
    onclick() {
      first.replaceWith(mistakes(summary.mistakes));
      more.remove();
    },
  }, `Show all ${whole(summary.mistakes.length)}`);
  const none = "No answer matches a named mistake. The project's own suites name them; DS-1000 does not.";
  byId("failures").append(el(summary.mistakes.length ? "div.halves" : "div", {},
    panel("By status", note("shares of graded answers"), el("div.stacks", {}, bars), byStatus),
    panel("By named mistake", null, summary.mistakes.length ? [first, more] : note(none))));
}

function downloadButton(label, ids) {
  return el("button.download", {
    onclick() {
      const href = URL.createObjectURL(new Blob(ids.map((id) => `${id}\n`), { type: "text/plain" }));
      el("a", { href, download: "in-between.txt" }).click();
    },
  }, label);
}

function signalPanel(run) {
  const tasks = [...countsByTask[run]].map(([task, counts]) => ({ task, ...counts }));
  const having = (signal) => tasks.filter((task) => task.signal === signal);
  const known = tasks.filter(({ signal }) => signal !== "unknown");
  if (!known.length) {
    return panel(runLabel(run), null, note("No task has two graded samples, so this run cannot show ",
      "which tasks give a gradient. Grade several answers a task."));
  }
  const parts = Object.entries(SIGNALS).map(([signal, label]) => [signal, having(signal).length, label]);
  known.sort((a, b) => a.passed / a.graded - b.passed / b.graded);
  const squares = known.length <= MOST_SQUARES && el("div.squares", { "aria-hidden": true },
    known.map(({ task, passed, graded, signal }) => el(`i.${signal}`, {
      title: `${table.ids[task]}: ${passed} of ${graded} pass`,
      onclick: () => showAnswers({ run, task }),
    })));
  const ids = having("mixed").map(({ task }) => task).sort((a, b) => a - b).map((task) => table.ids[task]);
  const [fewest, most] = [Math.min, Math.max].map((pick) => known.map((t) => t.graded).reduce((a, b) => pick(a, b)));
  return panel(runLabel(run), note(fewest === most ? most : `${fewest} to ${most}`, " samples a task"),
    squares || stack(parts),
    el("table.grid", {}, el("tbody", {}, parts
      .filter(([signal, count]) => count || signal !== "unknown")
      .map(([signal, count, label]) => el("tr", {},
        el("th", { scope: "row" }, el(`span.key.${signal}`, {}, label)),
        el("td", {}, countLink(count, { run, signal }), el("span.share", {}, percent(count / tasks.length))))))),
    ids.length > 0 && downloadButton(`Download ${plural(ids.length, "id")} in between`, ids));
}

function drawTraining() {
  const ids = summary.in_between;
  byId("training").append(el("div.halves", {}, runs.map((_, run) => signalPanel(run))));
  if (!ids.length) return;
  byId("training").append(el("div.export", {},
    runs.length > 1 && downloadButton(`Download ${plural(ids.length, "id")} in between in any run`, ids),
    note("Give the file to an environment as ", el("code", {}, "ids_file"), ", or to ",
      el("code", {}, "arraygym export --ids-file"), ". With few samples, some tasks agree by chance.")));
}

function drawVersions() {
  const rows = summary.conditions.map(({ name, values, differs }) =>
    (differs ? [`${name} (differs)`, values, ".differs"] : [name, values]));
  byId("versions").append(el("div.panel", {}, rows.length ? runTable(rows) : note("The rows record no versions.")));
}

drawOverview();
if (summary.ks.length > 1) {
  byId("ks").append(...summary.ks.map((k) => el("button", { value: k, onclick: () => drawScores(k) }, `pass@${k}`)));
}
drawScores(1);
drawGaps();
drawFailures();
drawTraining();
drawVersions();
startAnswers();
