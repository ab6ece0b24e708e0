"use strict";
// Text from runs reaches the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7d5ba6", "#8c8c8c"];
const [WRONG, FORMAT_FAILURE, PRESENT] = [1, 2, 4];
const PAGE_SIZE = 20;

function element(tag, properties = {}, ...children) {
  const { style = {}, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...children.filter((child) => child !== null));
  return node;
}
const colourOf = (run) => ({ "--run": COLOURS[run % COLOURS.length] });
const swatch = (run) => element("span", { className: "swatch", style: colourOf(run), title: data.runs[run] });
const percent = (share) => (share === null ? "" : `${(100 * share).toFixed(0)}%`);

// Scores

function plot(row, cell, run, [low, high]) {
  const at = (value) => (100 * (Math.min(Math.max(value, low), high) - low)) / (high - low);
  const mark = (className, style) => element("span", { className, style });
  return element("div", { className: "track", style: colourOf(run), title: data.runs[run] },
    row.chance === null ? null : mark("chance", { left: `${at(row.chance)}%` }),
    cell.interval && mark("bar", { left: `${at(cell.interval[0])}%`, right: `${100 - at(cell.interval[1])}%` }),
    mark("dot", { left: `${at(cell.value)}%` }));
}

function taskLink(name) {
  const index = data.tasks.findIndex((task) => task.name === name);
  if (index < 0) return element("strong", {}, name);
  const onclick = () => { byId("task").value = index; filter(); };
  return element("a", { href: "#samples", onclick }, name);
}

function scoreRows(row, hasRates) {
  const cells = row.cells.map((cell, run) => ({ cell, run })).filter(({ cell }) => cell);
  const values = cells.map(({ cell }) => cell.value);
  const step = row.top / 4;
  const lows = row.metric === "npm" ? cells.map(({ cell }) => cell.interval?.[0] ?? 0) : [];
  const range = [Math.floor(Math.min(0, ...values, ...lows) / step) * step, Math.max(row.top, ...values)];
  const shown = (value) => value.toFixed(row.top === 100 ? 2 : 3);
  const notes = [...new Set(cells.flatMap(({ cell }) => cell.notes))];
  const name = element("td", { className: "name", rowSpan: cells.length + 1 },
    taskLink(row.name), element("div", { className: "note" }, [row.metric, ...notes].join(" · ")));
  const lines = cells.map(({ cell, run }, index) => element("tr", {},
    index ? null : name,
    element("td", { className: "plot" }, plot(row, cell, run, range)),
    element("td", {}, swatch(run), element("strong", {}, shown(cell.value))),
    element("td", { className: "range note" }, cell.interval ? cell.interval.map(shown).join(" to ") : ""),
    element("td", {}, String(cell.rows)),
    ...[cell.format, cell.unfinished].map((rate) => element("td", {}, hasRates ? percent(rate) : ""))));
  const axis = element("div", { className: "axis" }, ...range.map((end) => element("span", {}, String(end))));
  return element("tbody", {}, ...lines, element("tr", {}, element("td", { className: "plot" }, axis)));
}

function drawScores() {
  for (const { title, rows } of data.sections) {
    const hasRates = rows.some((row) => row.cells.some((cell) => cell && cell.format !== null));
    const headings = [["", "name"], ["", "plot"], ["score", ""], ["95% interval", "range"], ["rows", ""],
      [hasRates ? "format" : "", ""], [hasRates ? "unfinished" : "", ""]];
    const head = element("tr", {}, ...headings.map(([text, className]) => element("th", { className }, text)));
    byId("scores").append(element("h3", {}, title),
      element("table", { className: "scores" }, element("thead", {}, head), ...rows.map((row) => scoreRows(row, hasRates))));
  }
}

function drawConfusions() {
  byId("confusions").hidden = !data.confusions.length;
  for (const { task, run, labels, counts } of data.confusions) {
    const head = element("tr", {}, ...["", ...labels, "unread"].map((label) => element("th", {}, label)));
    const lines = counts.map((line, gold) => {
      const total = line.reduce((sum, count) => sum + count, 0) || 1;
      const shade = (count) => ({ background: `rgb(0 114 178 / ${(0.55 * count) / total})` });
      return element("tr", {}, element("th", {}, labels[gold]),
        ...line.map((count) => element("td", { style: shade(count) }, String(count))));
    });
    const caption = element("caption", {}, task, element("div", { className: "note" }, swatch(data.runs.indexOf(run)), run));
    byId("matrices").append(element("table", {}, caption, head, ...lines));
  }
}

// Samples

const chunks = new Map();
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
let matches = [];
let page = 0;
let latestDrawing = 0;

async function unpack(number) {
  await parsed;
  const bytes = Uint8Array.from(atob(byId(`chunk-${number}`).textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function detailOf(task, row) {
  const number = task.firstChunk + Math.floor(row / data.rowsPerChunk);
  if (!chunks.has(number)) chunks.set(number, unpack(number));
  return (await chunks.get(number))[row % data.rowsPerChunk];
}

function answerPanel(detail, run) {
  const verdict = `${detail.metric} ${Number(detail.score.toFixed(3))}${detail.flags & FORMAT_FAILURE ? ", format failure" : ""}`;
  return element("div", {},
    element("div", {}, swatch(run), data.runs[run], " ", element("span", { className: detail.flags & WRONG ? "wrong" : "right" }, verdict)),
    element("details", {}, element("summary", {}, "Prompt"), element("pre", { className: "prompt" }, detail.prompt)),
    ...detail.replies.flatMap((reply, index) => [
      element("pre", { className: "reply" }, reply),
      element("div", {}, "Extracted: ", element("strong", { className: "extracted" }, detail.answers[index] || "(nothing)")),
    ]));
}

async function drawPage() {
  const drawing = ++latestDrawing;
  const start = page * PAGE_SIZE;
  const shown = matches.slice(start, start + PAGE_SIZE);
  const articles = await Promise.all(shown.map(async ([task, row]) => {
    const { gold, runs } = await detailOf(task, row);
    return element("article", { lang: task.language },
      element("div", {}, element("span", { className: "note" }, `${task.name} #${row + 1}`), " Gold: ", element("strong", { className: "gold" }, gold)),
      element("div", { className: "answers" }, ...runs.map((detail, run) => detail && answerPanel(detail, run))));
  }));
  if (drawing !== latestDrawing) return;
  byId("rows").replaceChildren(...articles);
  byId("count").textContent = shown.length ? `${start + 1}–${start + shown.length} of ${matches.length}` : "no rows";
  byId("previous").disabled = page === 0;
  byId("next").disabled = start + PAGE_SIZE >= matches.length;
}

function filter() {
  const [task, run, show] = ["task", "run", "show"].map((id) => byId(id).value);
  const wanted = { wrong: WRONG, format: FORMAT_FAILURE }[show] ?? PRESENT;
  matches = [];
  for (const candidate of task === "" ? data.tasks : [data.tasks[task]]) {
    candidate.flags.forEach((flags, row) => {
      const isFlagged = [...(run === "" ? flags : flags[run])].some((digit) => digit & wanted);
      if (isFlagged && (show !== "disagree" || candidate.disagree[row] === "1")) matches.push([candidate, row]);
    });
  }
  page = 0;
  drawPage();
}

byId("legend").append(...data.runs.map((label, run) => element("li", {}, swatch(run), label)));
byId("notes").append(...data.notes.map((note) => element("li", {}, note)));
byId("task").append(...data.tasks.map(({ name }, value) => element("option", { value }, name)));
byId("run").append(...data.runs.map((label, value) => element("option", { value }, label)));
for (const id of ["task", "run", "show"]) byId(id).onchange = filter;
byId("previous").onclick = () => { page -= 1; drawPage(); };
byId("next").onclick = () => { page += 1; drawPage(); };
drawScores();
drawConfusions();
filter();
