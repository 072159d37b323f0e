// The sections on forms, failures, training and conditions.

const FIRST_MISTAKES = 8;
const MOST_SQUARES = 1200;

function drawGaps() {
  const gaps = summary.gaps.flatMap((form) => form.runs.map(({ gap }) => gap)).filter(Boolean);
  const reach = Math.ceil(4 * Math.max(0.25, ...gaps.flatMap(({ low, high }) => [-low, high]))) / 4;
  const panels = [...new Set(summary.gaps.map(({ suite }) => suite))].map((suite) => {
    const forms = summary.gaps.filter((form) => form.suite === suite);
    const unpaired = forms.some((form) => form.runs.some(({ pairs, problems }) => pairs < problems));
    return panel(suite, legend(), gapChart(forms, reach),
      el("div.readings", {}, runsBy(summary.readings[suite]).map(([reading, some]) =>
        el("p", {}, runs.length > 1 && el("span.legend", {}, some.map(runLabel)), reading))),
      unpaired && note("A problem is left out unless the run has graded both it and its origin. ", lacking("origin")));
  });
  const none = lacking("perturbation")
    ? `${lacking("perturbation")} Without it the forms cannot be told apart. arraygym grade --out writes it.`
    : "These runs hold no perturbed problem. DS-1000 and the test split of numpy-tasks have them.";
  byId("forms").hidden = !panels.length && !summary.breakdowns.perturbation.length;
  byId("memorisation").append(...(panels.length ? panels : [el("div.panel", {}, note(none))]));
}

function countLink(count, chosen) {
  if (!count) return el("span.note", {}, "0");
  return answersLink(chosen, whole(count));
}

function drawFailures() {
  const present = table.statuses.filter((status) => runs.some((run) => run.statuses[status]));
  const graded = present.filter((status) => status !== "ungraded");
  const bars = runs.map(({ statuses }, run) =>
    [runLabel(run), stack(graded.map((status) => [status, statuses[status], spaced(status)]), run, "status")]);
  const byStatus = runTable(present.map((status) => [
    el(`span.key.${status}`, {}, spaced(status)),
    runs.map(({ statuses, scores }, run) => [
      countLink(statuses[status], { run, status }),
      el("span.share", {}, status !== "ungraded" && scores.graded > 0 && percent(statuses[status] / scores.graded)),
    ]),
  ]));
  const mistakes = (shown) => runTable(shown.map(({ name, counts }) =>
    [name, counts.map((count, run) =>
      (runs[run].absent.includes("mistake") ? "–" : countLink(count, { run, mistake: name })))]));
  const first = mistakes(summary.mistakes.slice(0, FIRST_MISTAKES));
  const more = summary.mistakes.length > FIRST_MISTAKES && el("button.more", {
    onclick() {
      const all = mistakes(summary.mistakes);
      first.replaceWith(all);
      all.querySelectorAll("tbody tr")[FIRST_MISTAKES].querySelector("button").focus();
      more.remove();
    },
  }, `Show all ${whole(summary.mistakes.length)}`);
  const none = "No answer matches a named mistake.";
  const unrecorded = lacking("mistake") && note(lacking("mistake"));
  byId("failures").append(el(summary.mistakes.length && !summary.many ? "div.halves" : "div", {},
    panel("By status", note("shares of graded answers"), el("div.stacks", {}, bars), byStatus),
    panel("By named mistake", summary.many && summary.mistakes.length > 0 && legend(),
      summary.mistakes.length ? [first, unrecorded, more] : unrecorded || note(none))));
}

function downloadButton(label, ids, name) {
  const download = `${name.replace(/[^\p{L}\p{N}._-]+/gu, "_").replace(/^\./, "_")}-in-between.txt`;
  return el("button.download", {
    onclick() {
      const href = URL.createObjectURL(new Blob(ids.map((id) => `${id}\n`), { type: "text/plain" }));
      el("a", { href, download }).click();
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
  const squares = !summary.many && known.length <= MOST_SQUARES && el("div.squares", { "aria-hidden": true },
    known.map(({ task, passed, graded, signal }) => el(`i.${signal}`, {
      title: `${table.ids[task]}: ${passed} of ${graded} pass`,
      onclick: () => showAnswers({ run, task }),
    })));
  const ids = having("mixed").map(({ task }) => task).sort((a, b) => a - b).map((task) => table.ids[task]);
  const [fewest, most] = [Math.min, Math.max].map((pick) => known.map((t) => t.graded).reduce((a, b) => pick(a, b)));
  return panel(runLabel(run), note(fewest === most ? most : `${fewest} to ${most}`, " samples a task"),
    squares || stack(parts, run, "signal"),
    el("table.grid", {}, el("tbody", {}, parts
      .filter(([signal, count]) => count || signal !== "unknown")
      .map(([signal, count, label]) => el("tr", {},
        el("th", { scope: "row" }, el(`span.key.${signal}`, {}, label)),
        el("td", {}, countLink(count, { run, signal }), el("span.share", {}, percent(count / tasks.length))))))),
    ids.length > 0 && downloadButton(`Download ${plural(ids.length, "id")} in between`, ids, runs[run].name));
}

function drawTraining() {
  const ids = summary.in_between;
  byId("training").append(el("div.halves", {}, runs.map((_, run) => signalPanel(run))));
  if (!ids.length) return;
  byId("training").append(el("div.export", {},
    runs.length > 1 && downloadButton(`Download ${plural(ids.length, "id")} in between in any run`, ids, "any-run"),
    note("Give the file to an environment as ", el("code", {}, "ids_file"), ", or to ",
      el("code", {}, "arraygym export --ids-file"), ". With few samples, some tasks agree by chance.")));
}

function drawConditions() {
  const rows = summary.conditions.map(({ name, values, differs }) => {
    const distinct = runsBy(values);
    return el(differs ? "tr.differs" : "tr", {},
      el("th", { scope: "row" }, differs ? `${name} (differs)` : name),
      el("td", {}, distinct.map(([value, some]) =>
        el("div.condition", {}, el("span", {}, value), distinct.length > 1 && legend(some)))));
  });
  byId("conditions").append(el("div.panel", {}, el("table.grid", {}, el("tbody", {}, rows))));
}
