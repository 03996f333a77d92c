// Reading a chart's dots by mouse, touch, keyboard or name. Without this script, each dot has its own <title>.
"use strict";

const OVERLAP = 9; // pixels within which two dots cannot be pointed at apart
const MOST_NEIGHBOURS = 3;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function makeReadable(chart) {
  const plot = chart.querySelector(".tp-plot");
  const svg = plot.querySelector("svg");
  const menu = chart.querySelector("select");
  const tip = chart.querySelector(".tp-tip");
  const dots = all(".tp-dot", chart).map((mark) => {
    const [title, circle] = [mark.querySelector("title"), mark.querySelector("circle")];
    title.remove(); // the browser would show that of whichever line is on top
    const [name, ...lines] = title.textContent.split("\n");
    return { mark, name, lines, across: parseFloat(circle.getAttribute("cx")) / 100, down: parseFloat(circle.getAttribute("cy")) / 100 };
  });
  let shown = null;
  let pointedAt = null;

  const place = (dot, box) => ({ x: box.left + dot.across * box.width, y: box.top + dot.down * box.height });
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  function nearest(event) {
    const box = svg.getBoundingClientRect();
    const away = (dot) => distance(place(dot, box), event);
    return dots.reduce((best, dot) => (away(dot) < away(best) ? dot : best));
  }

  function overlapping(dot) {
    const box = svg.getBoundingClientRect();
    return dots.filter((other) => distance(place(other, box), place(dot, box)) < OVERLAP);
  }

  function show(dot) {
    shown?.mark.classList.remove("tp-chosen");
    shown = dot;
    chart.classList.toggle("tp-reading", Boolean(dot));
    if (menu) menu.selectedIndex = dots.indexOf(dot) + 1;
    if (!dot) return tip.replaceChildren();
    dot.mark.classList.add("tp-chosen");
    tip.replaceChildren(element("b", dot.name), ...dot.lines.map((line) => element("div", line)));
    const others = overlapping(dot).filter((other) => other !== dot);
    if (others.length) {
      const names = others.slice(0, MOST_NEIGHBOURS).map((other) => other.name);
      if (others.length > names.length) names.push("…");
      tip.append(element("small", fill(tip.dataset.others, { count: others.length, names: names.join("; ") })));
    }
    placeTip(dot);
  }

  // Above the dot if there is room, and never past the chart's sides.
  function placeTip(dot) {
    const frame = plot.getBoundingClientRect();
    const { x, y } = place(dot, svg.getBoundingClientRect());
    const above = y - frame.top - tip.offsetHeight - 14;
    tip.style.left = `${Math.max(0, Math.min(x - frame.left - tip.offsetWidth / 2, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${above >= 0 ? above : y - frame.top + 14}px`;
  }

  function clear() {
    pointedAt = null;
    show(null);
  }

  plot.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    const dot = nearest(event);
    if (dot !== pointedAt) show((pointedAt = dot));
  });
  plot.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && pointedAt && clear());
  // Another click or tap on the same spot goes through the dots that overlap there.
  plot.addEventListener("click", (event) => {
    const dot = nearest(event);
    const pile = overlapping(dot);
    show(dot === pointedAt ? pile[(pile.indexOf(shown) + 1) % pile.length] : dot);
    pointedAt = dot;
  });
  plot.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const target = { Home: 0, End: dots.length - 1 }[event.key] ?? dots.indexOf(shown) + step;
    if (event.key === "Escape") clear();
    if (Number.isNaN(target)) return;
    event.preventDefault();
    pointedAt = null;
    show(dots[Math.max(0, Math.min(target, dots.length - 1))]);
  });
  plot.addEventListener("focus", () => !shown && plot.matches(":focus-visible") && show(dots[0]));
  plot.addEventListener("blur", clear);
  plot.tabIndex = 0;

  if (menu) {
    menu.append(...dots.map((dot) => new Option(dot.name)));
    menu.addEventListener("change", () => {
      pointedAt = null;
      show(dots[menu.selectedIndex - 1]);
    });
  }
}

// Many small charts share one place in the tab order: ↑ and ↓ go from chart to chart.
function shareTabStop(group) {
  const charts = all(".tp-chart", group);

  function enter(current) {
    for (const chart of charts) {
      for (const stop of all("a, .tp-plot", chart)) stop.tabIndex = chart === current ? 0 : -1;
    }
  }

  function move(event) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    event.stopPropagation();
    const visible = charts.filter((chart) => !chart.hidden);
    visible[visible.indexOf(event.target.closest(".tp-chart")) + STEPS[event.key]]?.querySelector(".tp-plot").focus();
  }

  group.addEventListener("keydown", move, { capture: true });
  group.addEventListener("focusin", (event) => enter(event.target.closest(".tp-chart")));
  group.closest("section")?.addEventListener("input", () => enter(charts.find((chart) => !chart.hidden)));
  enter(charts.find((chart) => !chart.hidden));
}

all(".tp-chart").forEach(makeReadable);
all(".tp-trends").forEach(shareTabStop);
for (const control of all("[data-chart-control]")) control.hidden = false;
