// The head referee's page. The key is kept for as long as the tab is.

import { readClock } from "./clock.js";
import { showDisk } from "./disk.js";
import { byId, draw, el, named, setText } from "./dom.js";
import { follow } from "./live.js";
import { matchTable, onResults } from "./results.js";
import { roundClock } from "./round.js";

let round = null;

function say(text, good) {
  setText(byId("answer"), text);
  byId("answer").className = good ? "good" : "bad";
}

function setLocked(locked) {
  if (locked) sessionStorage.removeItem("key");
  byId("unlock").hidden = !locked;
  byId("desk").hidden = byId("lock").hidden = locked;
}

// ask returns the event as it now is, or says what went wrong and returns nothing.
async function ask(path, options = { method: "POST" }) {
  say("");
  try {
    const key = (sessionStorage.getItem("key") ?? "").replace(/\W/g, "");
    const answer = await fetch(`api/referee/${path}`, { ...options, headers: { Authorization: `Bearer ${key}` } });
    setLocked(answer.status === 401);
    if (answer.ok) return await answer.json();
    say(await answer.text());
  } catch {
    say("The hub did not answer, so that may not have been done.");
  }
}

// A name goes in quotes if the hub would read it as more than a name.
const asLine = (name) => (/^[\p{L}\p{N}][^",;|\t]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
const showRoster = (roster) => (byId("names").value = roster.map(asLine).join("\n"));

async function unlock() {
  const event = await ask("event", {});
  if (!event) return;
  setText(byId("code"), event.code);
  setText(byId("address"), event.joinAt.join(" or "));
  showRoster(event.roster);
}

async function saveRoster(name, body) {
  const event = await (body ? ask(`roster?file=${encodeURIComponent(name)}`, { method: "POST", body }) : ask("roster/clear"));
  if (!event) return;
  showRoster(event.roster);
  say(`The roster has ${event.roster.length} ${event.roster.length === 1 ? "name" : "names"}.`, true);
}

const action = (path, ...label) => el("button.button", { type: "button", "data-do": path }, label);

const refresh = onResults(({ matches }) => draw(byId("matches"), matches, () => matchTable(matches, "Record", (match) =>
  (match.struck ? action(`matches/${match.id}/count`, "Count it") : action(`matches/${match.id}/strike`, "Strike it")))));

const nameStart = () => setText(byId("begin"), `Start round ${byId("number").value}`);

// A round's time cannot be had back, so one stray touch must not lose it.
const mayEndRound = () => !round || readClock(round.clock).word === "over" || confirm(`Round ${round.number} has time left. End it on every table?`);

function show(state, first) {
  if (state.round && state.round.number !== round?.number) {
    byId("number").value = state.round.number + 1;
    byId("minutes").value = Math.round(state.round.clock.limit / 60e9);
    nameStart();
  }
  round = state.round;
  showDisk(state.disk);
  byId("damage").hidden = !state.disk?.damage;
  byId("running").hidden = !round;
  setText(byId("pause"), round?.clock.running ? "Pause" : "Resume");
  byId("pause").dataset.do = round?.clock.running ? "round/pause" : "round/resume";
  const quiet = state.tables.filter((table) => table.quiet).map((table) => [table.id, table.name]);
  byId("quiet").hidden = !quiet.length;
  draw(byId("dismiss"), quiet, () => quiet.map(([id, name]) => action(`tables/${id}/dismiss`, el("span", "Take ", named(name), " off the wall"))));
  refresh(state, first);
}

function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

onSubmit("unlock", () => {
  sessionStorage.setItem("key", byId("key").value);
  byId("key").value = "";
  unlock();
});
onSubmit("start", () => mayEndRound() && ask(`round/start?number=${byId("number").value}&minutes=${byId("minutes").value}`));
onSubmit("roster", () => saveRoster("Roster", byId("names").value.trim() && byId("names").value));
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await saveRoster(target.files[0].name, target.files[0]);
  target.value = "";
});
byId("desk").addEventListener("click", ({ target }) => {
  const path = target.closest("[data-do]")?.dataset.do;
  if (path && (path !== "round/end" || mayEndRound())) ask(path);
});
byId("number").addEventListener("input", nameStart);
byId("lock").addEventListener("click", () => setLocked(true));
roundClock(byId("round"), () => round);
follow("api/events", show);
if (sessionStorage.getItem("key")) unlock();
