// The standings, and every match with its file.

import { showDisk } from "./disk.js";
import { byId, draw, el, named } from "./dom.js";
import { follow } from "./live.js";
import { matchName, matchTable, onResults, table } from "./results.js";
import { roundClock } from "./round.js";

let round = null;

const refresh = onResults(({ standings, matches }) => {
  draw(byId("standings"), standings, () => table(["Rank", "Player", "Points", "Won", "Drawn", "Lost"], standings.map((s) => [
    s.rank, [named(s.name), s.unlisted && el("small.warning", "not on the roster")], el("b", s.points), s.won, s.drawn, s.lost,
  ]), "No match has finished yet."));
  draw(byId("matches"), matches, () => matchTable(matches, "Record", (match) =>
    el("a", { href: `matches/${match.id}.match`, download: `${matchName(match)}.match` }, "Match file")));
});

roundClock(byId("round"), () => round);
follow("api/events", (state, first) => {
  round = state.round;
  showDisk(state.disk);
  refresh(state, first);
});
