// Charts. Most are tables with a drawn column, so that they reflow and can be read aloud.

const at = (share) => `${100 * share}%`;

// No palette tells a dozen runs apart, so those of a series are numbered, and shaded in order.
function inColour(run, node) {
  const share = summary.many ? run / (runs.length - 1) : 0;
  node.classList.add(summary.many ? "shaded" : `run-${run}`);
  node.style.setProperty("--share", share);
  return node;
}

const runNumber = (run) => inColour(run, el("span.number", { title: runs[run].name }, run + 1));
const runLabel = (run) => (summary.many
  ? el("span.named", {}, runNumber(run), runs[run].name)
  : inColour(run, el("span.key", {}, runs[run].name)));
const legend = (shown = everyRun) => runs.length > 1 && el("div.legend", {}, shown.map(runLabel));
const note = (...words) => el("p.note", {}, words);
const heading = (spec, ...words) => el(`th${spec}`, { scope: "col" }, words);
const axis = (...ticks) => heading(".plot", el("div.axis", {}, ticks.map((t) => el("span", {}, t))));
const whisker = (low, high) => el("i.whisker", { style: { left: at(low), width: at(high - low) } });
const runOptions = () => runs.map(({ name }) => el("option", { value: name }, name));
const scrolling = (content) => el("div.scroll", {}, content);

function panel(title, aside, ...content) {
  return el("div.panel", {}, el("header", {}, el("h3", {}, title), aside), content);
}

// One row for each run, under the group's name. A row lists the answers that `chosen` selects.
function group(name, shown, chosen, cells) {
  const rows = shown.map((run) => inColour(run, el("tr", {
    title: runs[run].name,
    onclick: ({ currentTarget }) => showAnswers({ ...chosen, run }, currentTarget.querySelector("button")),
  }, summary.many && el("td.which", {}, runNumber(run)), cells(run))));
  rows[0].prepend(el("th", { scope: "rowgroup", rowspan: shown.length }, name));
  return el("tbody", {}, rows);
}

// Its click reaches the row.
const valueCell = (value, name, run) => el("td.value", {},
  el("button.link", { "aria-label": `${value}: list the answers of ${runs[run].name} for ${name}` }, value));
const countCell = (part, all, what) => (part === all
  ? el("td", {}, whole(part))
  : el("td", { title: `${whole(part)} of ${whole(all)} ${what}` }, `${whole(part)}/${whole(all)}`));
const chartHead = (...cells) =>
  el("thead", {}, el("tr", {}, heading(".corner"), summary.many && heading(".which", "run"), cells));

// Each of `groups` has a `name`, a `k`, `scores` for each run, and the filters `chosen` for it.
function scoreChart(groups, shown) {
  const head = chartHead(axis("0", "50", "100%"), heading("", "pass"), heading("", "interval"),
    heading(".extra", "families"), heading("", "tasks"), heading("", "graded"));
  const bodies = groups.map(({ name, k, scores, chosen }) => {
    return group(name, shown, { ...chosen, samples: k > 1 ? k : "" }, (run) => {
      const score = scores[run].at[k];
      const { answers, graded } = score ?? scores[run];
      const label = `${runs[run].name}: ${score ? `${percent(score.value)}, ${span(score)}` : "no score"}`;
      return [
        el("td.plot", {}, el("div.track", { role: "img", "aria-label": label },
          score && [el("i.bar", { style: { width: at(score.value) } }), whisker(score.low, score.high)])),
        valueCell(score ? percent(score.value) : "–", name, run),
        el("td.interval", {}, score && span(score)),
        el("td.extra", {}, whole(score?.families ?? 0)),
        el("td", {}, whole(score?.tasks ?? 0)),
        countCell(graded, answers, "answers graded"),
      ];
    });
  });
  return el("table.chart", {}, head, bodies);
}

// `reach` is the gap at either end of the axis.
function gapChart(forms, reach) {
  const place = (gap) => 0.5 + gap / reach / 2;
  const head = chartHead(heading(".extra", "origin"), heading(".extra", "changed"),
    axis(`−${100 * reach}`, "0", `+${100 * reach}`), heading("", "gap, points"),
    heading("", "interval"), heading("", "pairs"));
  const bodies = forms.map(({ form, suite, runs: each }) => group(form, everyRun, { suite, pairs: form }, (run) => {
    const { gap, origin, perturbed, pairs, problems } = each[run];
    const noise = gap && `${beyondNoise(gap) ? "beyond" : "within"} noise`;
    const label = `${runs[run].name}: ${gap ? `${signed(gap.value)}, ${signedSpan(gap)}, ${noise}` : "no pair"}`;
    return [
      el("td.extra", {}, gap && percent(origin)),
      el("td.extra", {}, gap && percent(perturbed)),
      el("td.plot", {}, el("div.track.centred", { role: "img", "aria-label": label }, gap && [
        whisker(place(gap.low), place(gap.high)),
        el(beyondNoise(gap) ? "i.dot.clear" : "i.dot", { style: { left: at(place(gap.value)) } }),
      ])),
      valueCell(gap ? signed(gap.value) : "–", form, run),
      el("td.interval", {}, gap && signedSpan(gap)),
      countCell(pairs, problems, "problems graded on both sides"),
    ];
  }));
  return el("table.chart.gaps", {}, head, bodies);
}

// `parts` are [kind, count, label]. A kind is a class that sets the colour, and a value of `filter`.
function stack(parts, run, filter) {
  const present = parts.filter(([, count]) => count);
  const titles = present.map(([, count, label]) => `${label}: ${whole(count)}`);
  return el("div.stack", { role: "img", "aria-label": titles.join(", ") },
    present.map(([kind, count], i) => el(`i.${kind}`, {
      title: titles[i],
      style: { flexGrow: count },
      onclick: () => showAnswers({ run, [filter]: kind }),
    })));
}

// One column for each run. Each of `rows` is [its heading, a cell for each run].
function runTable(rows) {
  const columns = everyRun.map((run) => heading("", summary.many ? runNumber(run) : runLabel(run)));
  return scrolling(el("table.grid", {},
    el("thead", {}, el("tr", {}, heading(""), columns)),
    el("tbody", {}, rows.map(([name, cells]) =>
      el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell)))))));
}
