// The tasks that one run lost or gained against another. The table of answers lists them, one row a task.

// Of the tasks that both runs have graded. Shares are compared as whole numbers, which rounding cannot part.
function changeOf(task, run, base) {
  const [now, before] = [run, base].map((each) => countsByTask[each]?.get(task));
  if (!now?.graded || !before?.graded) return null;
  const rise = now.passed * before.graded - before.passed * now.graded;
  return rise < 0 ? "lost" : rise > 0 ? "gained" : null;
}

function changeLinks(run, base) {
  const changes = Array.from(countsByTask[run].keys(), (task) => changeOf(task, run, base));
  const [lost, gained] = ["lost", "gained"].map((change) => {
    const count = changes.filter((each) => each === change).length;
    const words = `${whole(count)} ${change}`;
    return count ? answersLink({ run, change, against: runs[base].name }, words) : words;
  });
  return el("span.changes", {}, lost, " · ", gained);
}

const changeWords = (change) => `${change} against ${address.against ?? "no run"}`;

// The answers that show the change: a lost task's failures, and a gained task's passes.
function changeTest(change) {
  const base = runNamed(address.against);
  return (row) => changeOf(answers.task[row], answers.run[row], base) === change && tells(row, change === "gained");
}

const tells = (row, passing) => statusOf(row) !== "ungraded" && (statusOf(row) === "passed") === passing;

// The rows of a task and run lie together.
const oneForEachTask = (rows) =>
  rows.filter((row, i) => !i || ["task", "run"].some((column) => answers[column][row] !== answers[column][rows[i - 1]]));

function changedCounts(row) {
  const [before, now] = [runNamed(address.against), answers.run[row]].map((run) => countsByTask[run].get(answers.task[row]));
  return el("span.note.counted", {}, ` ${before.passed}/${before.graded} → ${now.passed}/${now.graded}`);
}

function changeBody(row) {
  const [task, base] = [answers.task[row], runNamed(address.against)];
  const other = ordered.find((each) =>
    answers.task[each] === task && answers.run[each] === base && tells(each, address.change === "lost"));
  const side = (shown) => {
    const { passed, graded } = countsOf(shown);
    return el("div.side", {},
      el("h3", {}, runLabel(answers.run[shown]), " ", badge(shown)),
      graded > 1 && note(`One of its ${whole(graded)} graded samples, of which ${whole(passed)} pass.`), outcomeOf(shown));
  };
  return el("div.body", {}, note(answersLink({ task }, "all answers to this task")),
    side(other), side(row), el("div.across", {}, promptOf(row)));
}
