// Filters, pages and the enlarged view. Only the samples in sight are ever in the document.
"use strict";

const PER_SHEET = 6, PER_FLAT_SHEET = 8;
const byId = (id) => document.getElementById(id);
const spaced = (text) => text.replaceAll("_", " ");
const hasPhotos = index.images.photo.codes.length > 0;
const perSheet = hasPhotos ? PER_SHEET : PER_FLAT_SHEET;
const filters = index.filters.filter(({ values }) => values.length > 2);

let rows = [], sheet = 0, viewed = 0;

function traitsOf(row) {
  const known = index.filters.filter(({ codes }) => codes[row]);
  return new Map(known.map(({ name, values, codes }) => [name, spaced(values[codes[row]])]));
}

function addFilter(filter) {
  const label = element("label", "", spaced(filter.name));
  const options = filter.values.map((value, code) => new Option(spaced(value), code)).slice(1);
  filter.select = Object.assign(element("select"), { name: `filter ${filter.name}` });
  filter.select.append(new Option("any", 0), ...options.sort((a, b) => a.text.localeCompare(b.text)));
  label.append(filter.select);
  byId("filters").append(label);
}

function applyFilters() {
  const sought = byId("search").value.trim().toLowerCase();
  rows = [...index.names.keys()];
  for (const { select, codes } of filters) {
    const code = Number(select.value);
    select.classList.toggle("chosen", code > 0);
    if (code) rows = rows.filter((row) => codes[row] === code);
  }
  if (sought) rows = rows.filter((row) => index.names[row].toLowerCase().includes(sought));
  rows = takingTurns(rows);
  byId("count").textContent = `${rows.length.toLocaleString("en")} of ${index.names.length.toLocaleString("en")} pages`;
  showSheet(0);
}

// One page of each template in turn, so that the first sheet shows the range of the run.
function takingTurns(sorted) {
  const { codes } = index.filters.find(({ name }) => name === "template"), turns = [];
  let turn = 0;
  sorted.forEach((row, place) => {
    turn = codes[row] === codes[sorted[place - 1]] ? turn + 1 : 0;
    (turns[turn] ??= []).push(row);
  });
  return turns.flat();
}

function shuffle() {
  for (let last = rows.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [rows[last], rows[other]] = [rows[other], rows[last]];
  }
  showSheet(0);
}

function cardOf(place) {
  const row = rows[place], traits = traitsOf(row);
  const card = Object.assign(element("figure", "card"), { tabIndex: 0 });
  const caption = element("figcaption", "", index.names[row]);
  const shown = ["split", "style", "scanner", "shape", "surface"].map((name) => traits.get(name));
  caption.append(element("small", "", shown.filter(Boolean).join(" · ")));
  card.append(pairOf(row), caption);
  card.onclick = () => view(place);
  card.onkeyup = ({ key }) => key === "Enter" && view(place);
  return card;
}

function showSheet(wanted) {
  const sheets = Math.max(1, Math.ceil(rows.length / perSheet));
  sheet = Math.min(Math.max(wanted, 0), sheets - 1);
  const first = sheet * perSheet, count = Math.min(perSheet, rows.length - first);
  byId("cards").replaceChildren(...Array.from({ length: count }, (_, step) => cardOf(first + step)));
  byId("sheet").value = sheet + 1;
  byId("sheets").textContent = sheets.toLocaleString("en");
  byId("previous").disabled = sheet === 0;
  byId("next").disabled = sheet === sheets - 1;
  showBoxes();
}

function showBoxes() {
  if (byId("cards").classList.toggle("always", byId("always").checked)) {
    byId("cards").querySelectorAll(".pair").forEach(drawBoxes);
  }
}

async function view(place) {
  viewed = (place + rows.length) % rows.length;
  const row = rows[viewed], pair = pairOf(row);
  tip.togglePopover(false);
  byId("viewed").textContent = index.names[row];
  byId("large").replaceChildren(pair);
  const chips = [...traitsOf(row)].map(([name, value]) => element("span", "chip", `${spaced(name)}: ${value}`));
  byId("about").replaceChildren(...chips);
  if (!byId("viewer").open) byId("viewer").showModal();
  const hidden = (await drawBoxes(pair)).at(-1)?.hidden ?? [];
  if (hidden.length && pair.isConnected) {
    const listed = hidden.map(([text, reason]) => `${text} (${spaced(reason)})`).join(", ");
    byId("about").append(element("br"), element("small", "", `Hidden: ${listed}`));
  }
}

filters.forEach(addFilter);
byId("cards").classList.toggle("flat", !hasPhotos);
byId("filters").oninput = applyFilters;
byId("filters").onsubmit = () => false;
byId("filters").onreset = () => setTimeout(applyFilters); // the event comes before the values change
byId("always").onchange = showBoxes;
for (const box of document.querySelectorAll(".show-structure")) {
  box.onchange = () => {
    document.body.classList.toggle("structured", box.checked);
    for (const other of document.querySelectorAll(".show-structure")) other.checked = box.checked;
  };
}
byId("shuffle").onclick = shuffle;
byId("previous").onclick = () => showSheet(sheet - 1);
byId("next").onclick = () => showSheet(sheet + 1);
byId("sheet").onchange = ({ target }) => showSheet(Math.floor(target.value) - 1);
byId("earlier").onclick = () => view(viewed - 1);
byId("later").onclick = () => view(viewed + 1);
byId("zoom").onclick = () => byId("large").classList.toggle("zoomed");
byId("close").onclick = () => byId("viewer").close();
byId("viewer").onclose = () => tip.togglePopover(false);
byId("viewer").onkeydown = ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") view(viewed + (key === "ArrowLeft" ? -1 : 1));
};
applyFilters();
