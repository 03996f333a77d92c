// The frame, and what the other scripts share. Every page reads without scripts, and text is only set as text.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const asked = new URLSearchParams(location.search);
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const folded = (text) => text.normalize("NFKC").toLowerCase();

function remember(values) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(values)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) history.replaceState(null, "", url);
  for (const link of all(".tp-language, [data-keeps-state]")) link.search = url.search;
}

// When the page takes the top of a table under the site's header, the table's headings wait below that header.
function keepHeadingsInView() {
  const edge = document.querySelector(".md-header").getBoundingClientRect().bottom;
  const covered = all(".tp-scroll thead:not(details:not([open]) *)").map((head) => {
    const box = head.closest(".tp-scroll").getBoundingClientRect();
    return [head, box.bottom > edge ? Math.max(0, edge - box.top - 1) : 0];
  });
  for (const [head, height] of covered) head.style.setProperty("--tp-covered", `${height}px`);
}
addEventListener("scroll", keepHeadingsInView, { passive: true });

// Without site_url, only the browser knows where the site is.
for (const code of all("[data-addressed]")) {
  code.textContent = code.textContent.replace(/(?<=[({])\.\.?\//g, (relative) => new URL(relative, location).href);
}
for (const current of all(".tp-tabs [aria-current]")) {
  current.parentNode.scrollLeft = current.offsetLeft + current.offsetWidth / 2 - innerWidth / 2;
}
// The theme leaves its search dialog without a name.
document.querySelector(".md-search")?.setAttribute("aria-label", document.querySelector(".md-search__input").placeholder);

for (const fold of all("[data-folds-on-phone]")) fold.open = !matchMedia("(max-width: 45em)").matches;
