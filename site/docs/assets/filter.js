// Sorting, filtering and reweighting.
"use strict";

const SORTED = JSON.parse(document.getElementById("content").dataset.sorted);

// The line above a table names its order, since the sorted column may be scrolled out of sight.
function saySorted(head, direction) {
  const name = head.cloneNode(true);
  name.querySelector("small")?.remove();
  const column = name.textContent.trim();
  const wording = SORTED[`${head.dataset.sort}_${direction}`] ?? SORTED[direction];
  head.closest(".tp-scroll").previousElementSibling.textContent = fill(wording, { column });
  head.parentNode.querySelector(".tp-name")?.setAttribute("data-order", `${column} ${direction === "ascending" ? "↑" : "↓"}`);
}

// Rows without a value stay last in both directions.
function sortBy(head, direction) {
  const body = head.closest("table").tBodies[0];
  const sign = direction === "ascending" ? 1 : -1;
  const value = (row) => row.cells[head.cellIndex].dataset.value;
  const compare = head.dataset.sort === "model" ? new Intl.Collator(document.documentElement.lang, { numeric: true }).compare : (a, b) => a - b;
  const missing = (row) => value(row) === undefined;
  const sorted = [...body.rows].sort((a, b) => missing(a) - missing(b) || sign * compare(value(a), value(b)) || a.dataset.place - b.dataset.place);
  if (sorted.some((row, place) => row !== body.rows[place])) body.append(...sorted);
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", direction);
  saySorted(head, direction);
}

function bringIntoView(head) {
  const box = head.closest(".tp-scroll");
  box.scrollLeft = head.offsetLeft + head.offsetWidth - box.clientWidth + 24;
}

function makeSortable(table) {
  const line = Object.assign(document.createElement("p"), { className: "tp-sorted", textContent: SORTED.none });
  line.setAttribute("aria-live", "polite");
  table.closest(".tp-scroll").before(line);
  [...table.tBodies[0].rows].forEach((row, place) => (row.dataset.place = place));
  for (const head of all("[data-sort]", table)) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const reversed = { ascending: "descending", descending: "ascending" }[head.getAttribute("aria-sort")];
      sortBy(head, reversed ?? head.dataset.first);
      table.dispatchEvent(new Event("sorted"));
    });
  }
}

function filter(section, form) {
  const words = folded(form.elements.find.value).split(/\s+/);
  const menus = all("[data-filter]", form).filter((menu) => menu.value);
  const has = (item, { name, value }) => (name === "modality" ? item.dataset[name].split(" ").includes(value) : item.dataset[name] === value);
  const items = all("[data-item]", section);
  for (const item of items) {
    const text = folded(item.dataset.find ?? item.textContent);
    item.hidden = !(words.every((word) => text.includes(word)) && menus.every((menu) => has(item, menu)));
  }
  for (const group of all("[data-group]", section)) group.hidden = !group.querySelector("[data-item]:not([hidden])");
  const shown = items.filter((item) => !item.hidden);
  const narrowed = shown.length < items.length;
  const kept = new Set(shown.map((item) => item.dataset.model));
  for (const dot of all(".tp-dot[data-model]", section)) dot.classList.toggle("tp-faded", narrowed && !kept.has(dot.dataset.model));
  const count = form.querySelector("[data-count]");
  count.textContent = narrowed ? fill(count.dataset.count, { shown: shown.length, total: items.length }) : "";
  section.querySelector("[data-empty]").hidden = shown.length > 0;
}

// Equal weights are the published score. Any others are the reader's, and get no interval and no rank range.
function reweight(section, sliders, heads) {
  const total = sliders.reduce((sum, slider) => sum + slider.valueAsNumber, 0);
  const own = sliders.some((slider) => slider.value !== sliders[0].value);
  section.classList.toggle("tp-reweighted", own);
  for (const slider of sliders) {
    const share = total ? slider.valueAsNumber / total : 1 / sliders.length;
    slider.parentNode.querySelector("[data-share]").textContent = `${Math.round(100 * share)}%`;
  }
  for (const row of own ? all(".tp-board [data-item]", section) : []) {
    const part = (slider) => slider.valueAsNumber && slider.valueAsNumber * row.cells[heads.get(slider.dataset.weighs).cellIndex].dataset.value;
    const score = sliders.reduce((sum, slider) => sum + part(slider), 0) / total;
    const cell = row.cells[heads.get("own").cellIndex];
    cell.textContent = Number.isNaN(score) ? "—" : score.toFixed(1);
    if (Number.isNaN(score)) delete cell.dataset.value;
    else cell.dataset.value = score;
  }
  return own;
}

function makeFilterable(form) {
  const section = form.closest("section");
  const fields = all("[name]", form);
  const sliders = all("[data-weighs]", form);
  const heads = new Map(all(".tp-board [data-sort]", section).map((head) => [head.dataset.sort, head]));
  const opener = form.querySelector("[aria-controls]");
  const reset = form.querySelector("[type=reset]");
  const columns = section.querySelector("[data-columns]");
  const initial = (field) => field.defaultValue ?? "";
  let order = { sort: asked.get("sort"), order: asked.get("order") };

  function update() {
    filter(section, form);
    const own = reweight(section, sliders, heads);
    if (heads.size) {
      const chosen = heads.get(order.sort);
      if (!chosen || chosen.matches(own ? ".tp-published" : ".tp-own")) order = { sort: "", order: "" };
      const head = heads.get(order.sort || (own ? "own" : "rank"));
      sortBy(head, { asc: "ascending", desc: "descending" }[order.order] ?? head.dataset.first);
      // The column that sets the order is always shown, and the reader's own score needs the dimensions.
      if (columns) Object.assign(columns, { checked: columns.checked || own || !head.matches(".tp-key"), disabled: own });
    }
    const state = { ...order, ...Object.fromEntries(fields.map((field) => [field.name, field.value === initial(field) ? "" : field.value])) };
    reset.hidden = !Object.values(state).some(Boolean);
    remember(columns ? { ...state, columns: columns.checked ? "all" : "" } : state);
  }

  function showWeights(open) {
    opener.setAttribute("aria-expanded", open);
    form.querySelector("fieldset").hidden = !open;
  }

  for (const field of fields.filter((field) => asked.has(field.name))) {
    field.value = asked.get(field.name);
    if (field.selectedIndex === -1) field.value = "";
  }
  form.addEventListener("input", (event) => {
    if (sliders.includes(event.target)) order = { sort: "", order: "" };
    update();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const field of fields) field.value = initial(field);
    order = { sort: "", order: "" };
    update();
    (opener ?? fields[0]).focus(); // the button that had it is gone
  });
  section.querySelector(".tp-board")?.addEventListener("sorted", () => {
    const head = section.querySelector(".tp-board [aria-sort]");
    order = { sort: head.dataset.sort, order: head.getAttribute("aria-sort") === "ascending" ? "asc" : "desc" };
    update();
  });
  if (columns) columns.checked = asked.get("columns") === "all";
  columns?.addEventListener("change", () => {
    if (!columns.checked && !heads.get(order.sort)?.matches(".tp-key")) order = { sort: "", order: "" };
    update();
  });
  opener?.addEventListener("click", () => showWeights(opener.getAttribute("aria-expanded") === "false"));
  form.hidden = false;
  update();
  if (section.matches(".tp-reweighted")) showWeights(true);
  if (heads.has(order.sort)) bringIntoView(heads.get(order.sort));
}

all("table:has([data-sort])").forEach(makeSortable);
all("form[data-state]").forEach(makeFilterable);
