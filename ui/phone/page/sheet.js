// The sheet that slides up over the page, and the refusals that it shows.

import { button, byId, el, fill, set } from "./dom.js";
import { ask, table } from "./link.js";

/** @import {Children} from "./dom.js" */
/** @import {Choice, Request} from "./types.js" */

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const heading = set(el("h2"), { id: "sheet-title" });
const body = set(el("div.sheet-body"), { tabindex: 0, role: "region", "aria-labelledby": "sheet-title" });
sheet.append(heading, body, button("wide", closeSheet, "Close"));
sheet.addEventListener("click", (event) => {
  if (event.target === sheet) closeSheet(); // the backdrop
});

/** @type {() => Children} */
let draw = () => [];

/**
 * @param {string} title
 * @param {() => Children} content is called again whenever the table has changed
 */
export function openSheet(title, content) {
  draw = content;
  heading.textContent = title;
  fill(body, draw());
  if (!sheet.open) sheet.showModal();
  body.scrollTop = 0;
}

export function redrawSheet() {
  if (sheet.open) fill(body, draw());
}

export function closeSheet() {
  sheet.close();
}

/** @param {string | undefined} id */
export function ruling(id) {
  const found = table.reference.rulings.find((each) => each.id === id);
  return found && el("section.ruling", el("h3", `Ruling ${found.id}: ${found.title}`), el("p", found.text));
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {string} [id] its ruling
 */
export function explain(title, reason, id) {
  const content = [el("p.reason", reason), ruling(id)];
  openSheet(title, () => content);
}

/**
 * Sends a request, and says why if it is refused.
 * @param {Request} request
 * @returns {Promise<boolean>} whether it was done
 */
export async function act(request) {
  document.body.classList.add("sending");
  const { problem } = await ask(request);
  document.body.classList.remove("sending");
  if (problem) explain("Not done", problem.error, problem.ruling);
  return !problem;
}

/** Presses a choice, or says why it is barred. @param {Choice} choice */
export function choose(choice) {
  if (choice.barred) {
    explain(choice.label, choice.barred.reason, choice.barred.ruling);
    return;
  }
  closeSheet();
  void act({ type: "press", press: choice.press });
}

/**
 * A choice's button. A barred one can still be touched, to learn why.
 * @param {string} classes
 * @param {Choice} choice
 * @param {Children[]} content in place of its label
 */
export function choiceButton(classes, choice, ...content) {
  const inside = content.length ? content : [choice.label];
  return button(choice.barred ? `${classes}.barred` : classes, () => choose(choice), ...inside);
}
