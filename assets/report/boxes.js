// Loads a sample's labels when they are first wanted, and draws them over its images.
// Document text enters the page through textContent alone.
"use strict";

const index = JSON.parse(document.getElementById("index").textContent);
const packed = new Map(Object.entries(index.boxes));
const loading = new Map();
const tip = document.getElementById("tip");

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// The files beside a large report call this.
function meritBoxes(boxes) {
  for (const [name, data] of Object.entries(boxes)) packed.set(name, data);
}

// The flat page's labels, then the photo's. None if the file that holds them is gone.
async function labelsOf(row) {
  const name = index.names[row], file = Math.floor(row / index.perFile);
  if (index.boxesFolder && !loading.has(file)) {
    const script = Object.assign(element("script"), { src: `${index.boxesFolder}/${file}.js` });
    loading.set(file, new Promise((done) => { script.onload = script.onerror = done; }));
    document.head.append(script);
  }
  await loading.get(file);
  if (!packed.has(name)) return [];
  const bytes = Uint8Array.from(atob(packed.get(name)), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function hueOf(label) {
  return [...label].reduce((hue, character) => (hue * 31 + character.codePointAt(0)) % 360, 0);
}

function between([ax, ay], [bx, by]) {
  return [(ax + bx) / 2, (ay + by) / 2];
}

// A link joins the nearer ends of two lines of text, and so crosses neither.
function shortestLine(starts, stops) {
  const lines = starts.flatMap(([x1, y1]) => stops.map(([x2, y2]) => ({ x1, y1, x2, y2 })));
  const length = ({ x1, y1, x2, y2 }) => Math.hypot(x2 - x1, y2 - y1);
  return lines.sort((a, b) => length(a) - length(b))[0];
}

function overlay(labels) {
  const svg = shape("svg", { viewBox: `0 0 ${labels.size[0]} ${labels.size[1]}` });
  let at = 0, x = 0, y = 0;
  const corner = () => [x += labels.steps[at++], y += labels.steps[at++]];
  const quads = (count) => Array.from({ length: count }, () => [corner(), corner(), corner(), corner()]);
  const outline = (own, about, className) => Object.assign(
    shape("path", { d: own.map((quad) => `M${quad.join("L")}Z`).join(""), class: className }),
    { about, ends: [between(own[0][0], own[0][3]), between(own.at(-1)[1], own.at(-1)[2])], related: [] },
  );
  const entities = labels.entities.map(([text, label, field, words]) => {
    const path = outline(quads(words), { text, label, field }, label === "other" ? "other" : "");
    path.style.setProperty("--hue", hueOf(label));
    return path;
  });
  const marks = labels.marks.map(([text, field, checked]) => {
    const label = checked === null ? "mark" : checked ? "ticked" : "not ticked";
    return outline(quads(1), { text, label, field }, "mark");
  });
  const ignored = labels.ignored.map((text) => outline(quads(1), { text, label: "area to ignore" }, "ignored"));
  const links = labels.links.map(([from, to]) => {
    const key = entities[from], value = entities[to];
    const line = shape("line", shortestLine(key.ends, value.ends));
    key.related.push(value, line);
    value.related.push(key, line);
    return line;
  });
  const words = shape("g", { class: "words" });
  words.append(...ignored, ...marks, ...entities, ...links);
  svg.append(words, structure(labels, quads, outline));
  return svg;
}

// Regions with their cells, numbered and joined in reading order.
function structure(labels, quads, outline) {
  const group = shape("g", { class: "structure" }), size = Math.max(...labels.size) / 70;
  const starts = labels.regions.map(([type, cells], order) => {
    const [quad] = quads(1), region = outline([quad], { text: type.replace("_", " "), label: `region ${order + 1}` }, "region");
    region.style.setProperty("--hue", hueOf(type));
    group.append(region, ...cells.map(([row, column, rows, columns, header]) => {
      const about = { text: `row ${row}, column ${column}`, label: `${header ? "header " : ""}cell, ${rows} × ${columns}` };
      return outline(quads(1), about, header ? "cell header" : "cell");
    }));
    return quad[0];
  });
  group.append(shape("polyline", { points: starts.join(" ") }), ...starts.map(([x, y], order) => Object.assign(
    shape("text", { x: x - size / 4, y: y + size * 0.8, "font-size": size }), { textContent: order + 1 },
  )));
  return group;
}

async function drawBoxes(pair) {
  pair.labels ??= labelsOf(pair.row).then((all) => {
    all.forEach((labels, place) => pair.children[place].append(overlay(labels)));
    if (!all.length) pair.title = `The boxes are missing: keep the folder ${index.boxesFolder} beside this page.`;
    return all;
  });
  return pair.labels;
}

// Lights a box with what it links to, and the same field in the image beside it.
function light(pair, path) {
  for (const lit of pair.querySelectorAll(".lit")) lit.classList.remove("lit");
  tip.togglePopover(Boolean(path));
  if (!path) return;
  const { text, label, field } = path.about;
  const same = field ? [...pair.querySelectorAll("path")].filter((other) => other.about.field === field) : [path];
  for (const one of same.flatMap((other) => [other, ...other.related])) one.classList.add("lit");
  const linked = path.related.filter((other) => other.about).map((other) => `↔ ${other.about.text}`);
  const details = [label, field, ...linked.slice(0, 4)].filter(Boolean);
  tip.replaceChildren(element("strong", "", text), ...details.map((line) => element("small", "", line)));
}

// A sample's page beside its photo.
function pairOf(row) {
  const pair = Object.assign(element("div", "pair"), { row }), name = index.names[row];
  for (const [stage, { values, codes }] of Object.entries(index.images)) {
    if (!codes[row]) continue;
    const [before, after] = values[codes[row]], view = element("div", "view");
    const source = { loading: "lazy", decoding: "async", src: before + encodeURIComponent(name) + after };
    view.append(Object.assign(element("img"), source, { alt: `${name}, ${stage}` }));
    pair.append(view);
  }
  pair.onpointerenter = () => drawBoxes(pair);
  pair.onpointerover = ({ target }) => light(pair, target.about ? target : null);
  pair.onpointerleave = () => light(pair, null);
  pair.onpointermove = ({ clientX, clientY }) => {
    tip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${clientY + (clientY + tip.offsetHeight + 24 < innerHeight ? 18 : -tip.offsetHeight - 12)}px`;
  };
  return pair;
}
