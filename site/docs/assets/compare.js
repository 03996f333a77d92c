// The page that compares two models. Each model's column waits in a template, so that only two are laid out.
"use strict";

function makeComparison(section) {
  const form = section.querySelector("form");
  const menus = [form.elements.a, form.elements.b];
  const columns = new Map(all("template[data-model]", section).map((column) => [column.dataset.model, column]));
  const slugs = [...columns.keys()];
  const records = JSON.parse(section.dataset.records);
  const moved = new Map(Object.entries(JSON.parse(section.dataset.moved))); // from a renamed model's other slugs
  const pageNames = new Map(Object.entries(JSON.parse(section.dataset.names))); // of every model that has a page
  const status = section.querySelector("[data-record]");
  const notice = section.querySelector("[data-gone]");
  const rows = all(".tp-compare tr:not(.tp-group)", section);
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A model without a rank is never marked as better: refusing everything would win most rows.
  function markBetter(row, cells, pair) {
    const higher = cells.findIndex((cell, side) => +cell.dataset.low > +cells[1 - side].dataset.high);
    if (higher < 0 || !+row.dataset.better) return;
    const side = row.dataset.better > 0 ? higher : 1 - higher;
    if (pair[side].dataset.unranked) return;
    cells[side].className = "tp-ahead";
    cells[side].querySelector("b").after(" ", element("span", { className: "tp-better", textContent: section.dataset.ahead }));
  }

  function showColumns(pair) {
    const copies = pair.map((column) => [...column.content.cloneNode(true).children]);
    rows.forEach((row, place) => {
      const cells = copies.map((copy) => copy[place]);
      row.replaceChildren(row.cells[0], ...cells);
      row.hidden = cells.every((cell) => cell.querySelector(".tp-absent"));
      markBetter(row, cells, pair);
    });
    for (const group of all(".tp-group", section)) group.hidden = !group.parentNode.querySelector("tr:not(.tp-group, [hidden])");
  }

  function recordOf([a, b]) {
    const [wins, ties, losses] = records[slugs.indexOf(a.value)][slugs.indexOf(b.value)] ?? [];
    const names = { a: a.selectedOptions[0].text, b: b.selectedOptions[0].text };
    return wins === undefined ? status.dataset.never : fill(status.dataset.record, { ...names, wins, ties, losses });
  }

  function warningAbout(slug) {
    const gone = () => fill(notice.dataset.gone, { name: pageNames.get(slug) ?? slug.slice(0, 60) });
    const warning = element("p", { textContent: columns.has(slug) ? (columns.get(slug).dataset.unranked ?? "") : gone() });
    if (warning.textContent && pageNames.has(slug)) {
      warning.append(" ", element("a", { href: `../models/${slug}/`, textContent: notice.dataset.see }));
    }
    return warning;
  }

  function update() {
    const pair = menus.map((menu) => columns.get(menu.value));
    const whole = pair.every(Boolean);
    if (whole) showColumns(pair);
    section.querySelector("[data-pair]").hidden = !whole;
    status.textContent = whole ? recordOf(menus) : "";
    const chosen = [...new Set(menus.map((menu) => menu.value))];
    const warnings = chosen.map(warningAbout).filter((warning) => warning.textContent);
    notice.replaceChildren(...warnings);
    notice.hidden = !warnings.length;
    remember({ a: menus[0].value, b: menus[1].value });
  }

  // A model that is not here keeps its place in the address, and no other stands in for it.
  const wanted = menus.map((menu) => asked.get(menu.name)).map((slug) => moved.get(slug) ?? slug);
  menus.forEach((menu, side) => {
    wanted[side] ||= slugs.find((slug) => slug !== wanted[1 - side]);
    if (!columns.has(wanted[side])) menu.prepend(element("option", { value: wanted[side], text: form.dataset.choose, disabled: true }));
    menu.value = wanted[side];
  });
  form.addEventListener("input", update);
  form.hidden = false;
  update();
}

all("[data-compare]").forEach(makeComparison);
