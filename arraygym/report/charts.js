// Charts. Most are tables with a drawn column, so that they reflow and can be read aloud.

const RUN_COLOURS = 8;
const colour = (run) => `run-${run % RUN_COLOURS}`;
const at = (share) => `${100 * share}%`;
const runLabel = (run) => el(`span.key.${colour(run)}`, { title: runs[run].name }, runs[run].name);
const legend = () => runs.length > 1 && el("div.legend", {}, runs.map((_, run) => runLabel(run)));
const note = (...words) => el("p.note", {}, words);
const heading = (spec, ...words) => el(`th${spec}`, { scope: "col" }, words);
const axis = (...ticks) => heading(".plot", el("div.axis", {}, ticks.map((t) => el("span", {}, t))));
const whisker = (low, high) => el("i.whisker", { style: { left: at(low), width: at(high - low) } });
const scrolling = (content) => el("div.scroll", {}, content);

function panel(title, aside, ...content) {
  return el("div.panel", {}, el("header", {}, el("h3", {}, title), aside), content);
}

// One row for each run, under the group's name.
function group(name, cells) {
  const rows = runs.map((_, run) => el(`tr.${colour(run)}`, { title: runs[run].name }, cells(run)));
  rows[0].prepend(el("th", { scope: "rowgroup", rowspan: runs.length }, name));
  return el("tbody", {}, rows);
}

// Each of `groups` has a `name`, a `k`, and `scores` for each run.
function scoreChart(groups) {
  const head = el("tr", {}, heading(""), axis("0", "50", "100%"), heading("", "pass"),
    heading(".extra", "interval"), heading("", "tasks"), heading("", "graded"));
  const bodies = groups.map(({ name, k, scores }) => group(name, (run) => {
    const score = scores[run].at[k];
    const { answers, graded } = score ?? scores[run];
    const label = `${runs[run].name}: ${score ? `${percent(score.value)}, ${span(score)}` : "no score"}`;
    return [
      el("td.plot", {}, el("div.track", { role: "img", "aria-label": label },
        score && [el("i.bar", { style: { width: at(score.value) } }), whisker(score.low, score.high)])),
      el("td.value", {}, score ? percent(score.value) : "–"),
      el("td.extra", {}, score && span(score)),
      el("td", {}, whole(score?.tasks ?? 0)),
      el("td", { title: `${whole(graded)} of ${plural(answers, "answer")} graded` },
        graded === answers ? whole(graded) : `${whole(graded)}/${whole(answers)}`),
    ];
  }));
  return el("table.chart", {}, el("thead", {}, head), bodies);
}

function passCurve() {
  const [width, height, left, right, top, bottom] = [480, 170, 40, 16, 8, 24];
  const x = (k) => left + ((width - left - right) * Math.log(k)) / Math.log(summary.ks.at(-1));
  const y = (share) => top + (height - top - bottom) * (1 - share);
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("line", { x1: left, x2: width - right, y1: y(share), y2: y(share) }),
    svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, at(share)),
  ]);
  const ticks = summary.ks.map((k) =>
    svg("text", { x: x(k), y: height - 5, "text-anchor": "middle" }, k === 1 ? "k = 1" : k));
  const curves = runs.map(({ scores }, run) => {
    const ks = summary.ks.filter((k) => scores.at[k]);
    const path = (end) => ks.map((k) => `${x(k)},${y(scores.at[k][end])}`);
    return svg(`g.${colour(run)}`, {},
      svg("polygon", { points: [...path("low"), ...path("high").reverse()].join(" ") }),
      svg("polyline", { points: path("value").join(" ") }),
      ks.map((k) => svg("circle", { cx: x(k), cy: y(scores.at[k].value), r: 3.5 })));
  });
  const options = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "pass@k against k" };
  return svg("svg.curve", options, grid, ticks, curves);
}

// `reach` is the gap at either end of the axis.
function gapChart(forms, reach) {
  const place = (gap) => 0.5 + gap / reach / 2;
  const head = el("tr", {}, heading(""), heading(".extra", "origin"), heading(".extra", "perturbed"),
    axis(`−${100 * reach}`, "0", `+${100 * reach}`), heading("", "gap"),
    heading(".extra", "interval"), heading("", "pairs"));
  const bodies = forms.map((form) => group(form.form, (run) => {
    const { gap, origin, perturbed, pairs, problems } = form.runs[run];
    const clear = gap && (gap.low > 0 || gap.high < 0);
    const label = `${runs[run].name}: ${gap ? `${signed(gap.value)}, ${signedSpan(gap)}` : "no pair"}`;
    return [
      el("td.extra", {}, gap && percent(origin)),
      el("td.extra", {}, gap && percent(perturbed)),
      el("td.plot", {}, el("div.track.centred", { role: "img", "aria-label": label }, gap && [
        whisker(place(gap.low), place(gap.high)),
        el(clear ? "i.dot.clear" : "i.dot", { style: { left: at(place(gap.value)) } }),
      ])),
      el("td.value", {}, gap ? signed(gap.value) : "–"),
      el("td.extra", {}, gap && signedSpan(gap)),
      el("td", { title: `${whole(pairs)} of ${plural(problems, "problem")} graded on both sides` },
        pairs === problems ? whole(pairs) : `${whole(pairs)}/${whole(problems)}`),
    ];
  }));
  return el("table.chart.gaps", {}, el("thead", {}, head), bodies);
}

// `parts` are [kind, count, label]. A kind is a class that sets the colour.
function stack(parts) {
  const present = parts.filter(([, count]) => count);
  const labels = present.map(([, count, label]) => `${label}: ${whole(count)}`);
  return el("div.stack", { role: "img", "aria-label": labels.join(", ") },
    present.map(([kind, count], i) => el(`i.${kind}`, { title: labels[i], style: { flexGrow: count } })));
}

// One column for each run. Each of `rows` is [its heading, a cell for each run, its classes].
function runTable(rows) {
  return scrolling(el("table.grid", {},
    el("thead", {}, el("tr", {}, heading(""), runs.map((_, run) => heading("", runLabel(run))))),
    el("tbody", {}, rows.map(([name, cells, classes = ""]) =>
      el(`tr${classes}`, {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell)))))));
}
