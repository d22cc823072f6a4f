// The tables and charts of findings.html. A user's text reaches the page only as a text node or on a canvas.
"use strict";

const DATA = JSON.parse(document.getElementById("data").textContent);
const GAP = 255;
const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#7F7F7F", "#882255", "#999933"];
const PANEL = document.getElementById("chosen");

// A row's cells go by their places, since a heading may be any text.
function unpack({ rows, columns }) {
  const cell = (column, row) => (column.numbers ? column.numbers[row] : (column.words[column.codes[row]] ?? ""));
  const place = (name) => columns.findIndex((column) => column.name === name);
  return {
    columns,
    place,
    get: (row, name) => row[place(name)],
    rows: Array.from({ length: rows }, (_, row) => ({ ...columns.map((column) => cell(column, row)) })),
  };
}

// Return a function from a name to its value in each sample, or to null if the page lacks it.
function valuesOf({ names, length, bytes, low, step }) {
  const text = atob(bytes);
  const places = new Map(names.map((name, place) => [name, place]));
  return (name) => {
    const at = places.get(name);
    const value = (byte) => (byte === GAP ? null : low[at] + step[at] * byte);
    return at === undefined ? null : Array.from({ length }, (_, row) => value(text.charCodeAt(at * length + row)));
  };
}

const TABLES = Object.fromEntries(Object.entries(DATA.tables).map(([name, table]) => [name, unpack(table)]));
const SHEET = unpack(DATA.samples);
const SAMPLES = SHEET.rows.map((row) => ({
  name: SHEET.get(row, "sample"),
  group: SHEET.get(row, "series") ?? SHEET.get(row, "group") ?? "",
  time: SHEET.get(row, "time") ?? null,
}));
const GROUPS = [...new Set(SAMPLES.map((sample) => sample.group))];
const TIMED = SAMPLES.some((sample) => sample.time !== null);
const expressionOf = valuesOf(DATA.genes);
const activityOf = valuesOf(DATA.activities);

const span = (text) => Object.assign(document.createElement("span"), { textContent: text, title: text });

function shown(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return value ?? "";
  return Math.abs(value) < 0.001 ? value.toExponential(1) : Number(value.toPrecision(3));
}

function makeTable(element, table, rows, { without, extra = [], ...options } = {}) {
  const columns = table.columns.map((column, place) => ({
    field: String(place),
    titleFormatter: () => span(column.name),
    formatter: (cell) => span(shown(cell.getValue())),
    sorter: column.numbers ? "number" : "string",
    sorterParams: { alignEmptyValues: "bottom" },
    hozAlign: column.numbers && (extra.length || place < table.columns.length - 1) ? "right" : "left",
    headerSortStartingDir: column.numbers && !column.name.endsWith("_value") ? "desc" : "asc",
    ...(column.words?.some((word) => word.length > 60) && { cssClass: "wrapped", width: 400, variableHeight: true }),
  }));
  return new Tabulator(element, {
    data: rows,
    columns: [...columns.filter((_, place) => place !== table.place(without)), ...extra],
    layout: "fitDataStretch",
    height: rows.length > 13 ? (columns.some((column) => column.variableHeight) ? 600 : 390) : false,
    placeholder: "Nothing matches.",
    ...options,
  });
}

// One pixel for each sample, from blue to red over two standard deviations each way.
function strip(values, order) {
  if (!values) return span("not in this page");
  const known = values.filter((value) => value !== null);
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  const spread = Math.sqrt(known.reduce((sum, value) => sum + (value - mean) ** 2, 0) / known.length) || 1;
  const canvas = Object.assign(document.createElement("canvas"), { className: "strip", width: order.length, height: 1 });
  const pen = canvas.getContext("2d");
  order.forEach((sample, x) => {
    const z = (values[sample] - mean) / spread / 2;
    pen.fillStyle = values[sample] === null ? "#999" : `rgba(${z > 0 ? "178,24,43" : "33,102,172"},${Math.abs(z)})`;
    pen.fillRect(x, 0, 1, 1);
  });
  return canvas;
}

function means(points) {
  const mean = (x) => points.filter((point) => point.x === x).reduce((sum, point, _, all) => sum + point.y / all.length, 0);
  return [...new Set(points.map((point) => point.x))].map((x) => ({ x, y: mean(x), name: "mean" }));
}

// Draw y against x: a number for each sample, or else their groups. In time, a line joins the means.
function draw(place, title, y, x, xTitle) {
  const canvas = PANEL.querySelectorAll(".charts canvas")[place];
  Chart.getChart(canvas)?.destroy();
  const beside = (sample, row) => GROUPS.indexOf(sample.group) + (((row * 0.618) % 1) - 0.5) * 0.3;
  const points = SAMPLES.map((sample, row) => ({ ...sample, x: x ? x[row] : beside(sample, row), y: y?.[row] ?? null }));
  const datasets = GROUPS.map((group, number) => ({
    label: group,
    data: points.filter((point) => point.group === group && point.x !== null && point.y !== null),
    backgroundColor: COLOURS[number % COLOURS.length] + "b0",
    borderColor: COLOURS[number % COLOURS.length] + "b0",
    borderWidth: 1.3,
    pointRadius: SAMPLES.length > 30 ? 2 : 4,
  }));
  const lines = TIMED ? datasets.map((dataset) => ({ ...dataset, data: means(dataset.data), showLine: true, pointRadius: 0, pointHitRadius: 0 })) : [];
  const named = { min: -0.5, max: GROUPS.length - 0.5, ticks: { stepSize: 0.5, callback: (at) => GROUPS[at] } };
  new Chart(canvas, {
    type: "scatter",
    data: { datasets: [...datasets, ...lines].filter((dataset) => dataset.data.length) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x: { ...(x ? {} : named), title: { display: true, text: xTitle } } },
      plugins: {
        title: { display: true, text: y ? title : `${title}: not measured, or not in this page` },
        legend: { display: Boolean(x) && GROUPS.length > 1 && GROUPS.length <= COLOURS.length, labels: { boxWidth: 8, boxHeight: 8, filter: (key, { datasets }) => !datasets[key.datasetIndex].showLine }, onClick: null },
        tooltip: { callbacks: { label: (item) => `${item.raw.name}: ${shown(item.raw.y)}` } },
      },
    },
  });
}

let targetsTable;

// Show a regulator with its targets, which are rows of the edges or of the known targets.
function choose(regulator, source, target) {
  const table = TABLES[source];
  const rows = table.rows.filter((row) => table.get(row, "regulator") === regulator);
  const byActivity = (source === "known_targets" || !expressionOf(regulator)) && activityOf(regulator);
  const own = byActivity || expressionOf(regulator);
  const what = `${regulator} ${byActivity ? "activity" : "expression"}`;
  const times = SAMPLES.map((sample) => sample.time);
  const order = [...SAMPLES.keys()];
  const group = (row) => GROUPS.indexOf(SAMPLES[row].group);
  if (!TIMED) order.sort((one, other) => group(one) - group(other) || (own ? own[one] - own[other] : 0));

  PANEL.hidden = false;
  PANEL.querySelector("h2").textContent = `${regulator} and its ${source === "edges" ? "best" : "known"} targets`;
  const sorting = TIMED ? "series and time" : [GROUPS.length > 1 && "group", own && what].filter(Boolean).join(", then ");
  PANEL.querySelector(".aside").textContent =
    `Choose a target to draw it. Each strip runs from low (blue) to high (red), with the samples in order of ${sorting || "the table"}.` +
    (DATA.samples.of > SAMPLES.length ? ` The page holds ${SAMPLES.length} of the ${DATA.samples.of} samples.` : "");
  if (TIMED) draw(0, what, own, times, "time");
  else if (GROUPS.length > 1) draw(0, what, own, null, "");
  else draw(0, what, own, SAMPLES.map((_, row) => order.indexOf(row) + 1), "samples, in that order");

  const drawTarget = (gene) => {
    const [x, xTitle] = TIMED ? [times, "time"] : own ? [own, what] : [null, ""];
    draw(1, gene ? `${gene} expression` : "Its targets", expressionOf(gene), x, xTitle);
  };
  const first = rows.find((row) => table.get(row, "target") === target) ?? rows[0];
  drawTarget(first && table.get(first, "target"));
  const heading = () => {
    const box = document.createElement("div");
    box.append(span(`${what}, and below it each target's`), own ? strip(own, order) : "");
    return box;
  };
  const formatter = (cell) => strip(expressionOf(table.get(cell.getData(), "target")), order);
  targetsTable?.destroy();
  targetsTable = makeTable(document.getElementById("chosen-targets"), table, rows, {
    without: "regulator",
    extra: [{ titleFormatter: heading, formatter, headerSort: false, minWidth: 280 }],
    selectableRows: 1,
    placeholder: "This page holds none of its targets.",
  });
  targetsTable.on("rowClick", (_, row) => drawTarget(table.get(row.getData(), "target")));
}

function show(...choice) {
  choose(...choice);
  PANEL.scrollIntoView();
}

function showProgramme(programme) {
  for (const search of document.querySelectorAll("#edges [type=search], #programme_genes [type=search]")) {
    search.closest("section").querySelectorAll("[type=checkbox]").forEach((box) => (box.checked = false));
    search.value = `"${programme}"`;
    search.dispatchEvent(new Event("input", { bubbles: true }));
  }
  document.getElementById("programme_genes")?.scrollIntoView();
}

const ON_CHOICE = {
  regulators: (get) => show(get("regulator"), "known_targets"),
  ranking: (get) => show(get("regulator"), "edges"),
  edges: (get) => show(get("regulator"), "edges", get("target")),
  changes: (get) => TABLES.edges && show(get("regulator"), "edges", get("target")),
  programmes: (get) => showProgramme(get("programme")),
};

for (const element of document.querySelectorAll("[data-table]")) {
  const name = element.dataset.table;
  const table = TABLES[name];
  const section = element.closest("section");
  const best = name === "edges" ? [{ column: String(table.place("score")), dir: "desc" }] : [];
  const view = makeTable(element, table, table.rows, { selectableRows: name in ON_CHOICE && 1, initialSort: best });
  view.on("rowClick", (_, row) => ON_CHOICE[name]?.((heading) => table.get(row.getData(), heading)));

  // Each word that is sought must start a word of some cell or, in quotation marks, be the whole of it.
  const texts = [...table.columns.keys()].filter((place) => table.columns[place].words && place !== table.place("selected"));
  const filter = () => {
    const words = section.querySelector("[type=search]").value.toLowerCase().split(/\s+/).filter(Boolean);
    const selectedOnly = section.querySelector("[type=checkbox]")?.checked;
    const selected = table.place("selected");
    const starts = words.map((word) => ` ${word.replace(/^"/, "").replace(/"$/, " ")}`);
    const has = (row, start) => texts.some((place) => ` ${row[place].toLowerCase().replaceAll(", ", " ")} `.includes(start));
    view.setFilter((row) => (!selectedOnly || row[selected] === "yes") && starts.every((start) => has(row, start)));
    section.querySelector(".count").textContent = `${view.getDataCount("active").toLocaleString("en")} shown`;
  };
  if (table.rows.length > 1) {
    view.on("tableBuilt", filter);
    section.addEventListener("input", filter);
  }
}

for (const [name, source] of [["regulators", "known_targets"], ["ranking", "edges"]]) {
  if (TABLES[name]?.rows.length) {
    choose(TABLES[name].get(TABLES[name].rows[0], "regulator"), source);
    break;
  }
}
