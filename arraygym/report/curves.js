// The two drawn curves: pass@k against k, and pass@1 against the checkpoint.

// `y` places a share between `low` and `high`, and `grid` rules the lines behind a curve.
function frame({ width, height, left, right, top, bottom }, low, high, every) {
  const y = (share) => top + ((height - top - bottom) * (high - share)) / (high - low);
  const shares = Array.from({ length: Math.round((high - low) / every) + 1 }, (_, i) => low + i * every);
  const grid = shares.map((share) => [
    svg("line", { x1: left, x2: width - right, y1: y(share), y2: y(share) }),
    svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, `${Math.round(100 * share)}%`),
  ]);
  return { y, grid };
}

function passCurve(shown) {
  const box = { width: 480, height: 170, left: 48, right: 16, top: 8, bottom: 24 };
  const { y, grid } = frame(box, 0, 1, 0.25);
  const x = (k) => box.left + ((box.width - box.left - box.right) * Math.log(k)) / Math.log(summary.ks.at(-1));
  const ticks = summary.ks.map((k) =>
    svg("text", { x: x(k), y: box.height - 5, "text-anchor": "middle" }, k === 1 ? "k = 1" : k));
  const curves = shown.map((run) => {
    const scores = runs[run].scores.at;
    const ks = summary.ks.filter((k) => scores[k]);
    const path = (end) => ks.map((k) => `${x(k)},${y(scores[k][end])}`);
    return inColour(run, svg("g", {},
      svg("polygon", { points: [...path("low"), ...path("high").reverse()].join(" ") }),
      svg("polyline", { points: path("value").join(" ") }),
      ks.map((k) => svg("circle", { cx: x(k), cy: y(scores[k].value), r: 3.5 }))));
  });
  const options = { viewBox: `0 0 ${box.width} ${box.height}`, role: "img", "aria-label": "pass@k against k" };
  return svg("svg.curve", options, grid, ticks, curves);
}

// A first run without a step, such as `base`, stands at 0. Null where marks would crowd, as steps that double do.
function placesToScale() {
  const places = summary.steps?.map((step, run) => step ?? (run ? NaN : 0));
  const least = places && (places.at(-1) - places[0]) / (runs.length - 1) / 3;
  return least > 0 && places.every((place, run) => !run || place - places[run - 1] >= least) ? places : null;
}

// It is drawn at its real width, so that the numbers can be read on a phone.
function checkpointCurve(width) {
  const box = { width, height: 240, left: 40, right: 0, top: 18, bottom: 26 };
  const scoreOf = (run) => runs[run].scores.at[1];
  const scored = everyRun.filter(scoreOf);
  const low = Math.floor(10 * Math.min(0.9, ...scored.map((run) => scoreOf(run).low))) / 10;
  const high = Math.ceil(10 * Math.max(low + 0.05, ...scored.map((run) => scoreOf(run).high))) / 10;
  const { y, grid } = frame(box, low, high, 0.1);
  const places = placesToScale() ?? everyRun;
  const [first, last, inset] = [places[0], places.at(-1), 24];
  const x = (run) => box.left + inset + ((width - box.left - 2 * inset) * (places[run] - first)) / (last - first);
  const steps = everyRun.map((run) => String(summary.steps ? summary.steps[run] ?? runs[run].name.slice(-14) : run + 1));
  const crowded = (a, b) => x(b) - x(a) < 12 + 4 * (steps[a].length + steps[b].length);
  const labelled = everyRun.reduce((kept, run) => (crowded(kept.at(-1), run) ? kept : [...kept, run]), [0]);
  const ticks = labelled.map((run) =>
    svg("text.step", { x: x(run), y: box.height - 5, "text-anchor": "middle" }, steps[run]));
  const radius = Math.min(9, Math.max((width - box.left) / runs.length / 2, 3));
  const marks = scored.map((run) => {
    const score = scoreOf(run);
    return inColour(run, svg(lacksAnswers(run) ? "g.point.partial" : "g.point", { onclick: () => showAnswers({ run }) },
      svg("title", {}, `${runs[run].name}: ${percent(score.value)}, ${span(score)}`),
      svg("line", { x1: x(run), x2: x(run), y1: y(score.low), y2: y(score.high) }),
      svg("circle", { cx: x(run), cy: y(score.value), r: radius }),
      radius > 7 && svg("text", { x: x(run), y: y(score.value) + 4, "text-anchor": "middle" }, run + 1),
      run === summary.best && svg("text.best", { x: x(run), y: y(score.high) - 4, "text-anchor": "middle" }, "best")));
  });
  const line = svg("polyline", { points: scored.map((run) => `${x(run)},${y(scoreOf(run).value)}`).join(" ") });
  const options = { viewBox: `0 0 ${width} ${box.height}`, role: "img", "aria-label": "pass@1 of each run, in order" };
  return svg("svg.curve", options, grid, ticks, line, marks);
}

const mostTasks = Math.max(...runs.map(({ scores }) => scores.at[1]?.tasks ?? 0));

function lacksAnswers(run) {
  const { scores, planned } = runs[run];
  return scores.answers < planned || scores.at[1]?.tasks < mostTasks;
}
