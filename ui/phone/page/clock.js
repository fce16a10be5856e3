// The turn timer. The table sends no news as it ticks, so the page counts by itself.

import { el, set, svg } from "./dom.js";
import { table } from "./link.js";

const nanoseconds = 1e9;
const warningSeconds = 5;

const circle = { cx: 50, cy: 50, r: 44, pathLength: 100 };
const arc = svg("circle", { ...circle, class: "arc" });
const figure = el("b");
const ring = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("circle", circle), arc);
const face = set(el("div.timer", ring, figure), { role: "timer", "aria-label": "Turn timer" });

/** @param {number} seconds */
function words(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return String(seconds);
  if (minutes < 10) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return minutes < 100 ? `${minutes}m` : `${Math.floor(minutes / 60)}h`;
}

/** The timer, brought up to date. */
export function timer() {
  const clock = table.state?.match?.clock;
  if (!clock) return face;
  const passed = clock.running ? Math.max(performance.now() + table.offset - Date.parse(clock.at), 0) / 1000 : 0;
  const spent = clock.spent / nanoseconds + passed;
  const limit = clock.limit / nanoseconds;
  const left = limit - spent;
  let phase = "running";
  if (limit === 0) {
    figure.textContent = words(Math.floor(spent));
  } else if (left > 0) {
    figure.textContent = words(Math.ceil(left));
    phase = left > warningSeconds ? "running" : "low";
  } else {
    figure.textContent = `+${words(Math.floor(-left))}`;
    phase = "over";
  }
  face.classList.toggle("long", (figure.textContent ?? "").length > 3);
  face.dataset.phase = clock.running ? phase : "stopped";
  set(arc, { "stroke-dasharray": `${limit > 0 ? Math.round(Math.max(left / limit, 0) * 100) : 0} 100` });
  return face;
}

setInterval(() => document.hidden || timer(), 250);
