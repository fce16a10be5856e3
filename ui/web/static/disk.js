// The banner for trouble with what the hub stores. The page needs <div id="disk" role="alert">.

import { byId, draw, el } from "./dom.js";

/**
 * @typedef {object} DiskTrouble
 * @property {string[]} [faults] These last until their cause is gone.
 * @property {string[]} [damage] This lasts until it is mended, or the head referee accepts it.
 */

/** @param {DiskTrouble | undefined} disk */
export function showDisk(disk) {
  const sentences = [...(disk?.faults ?? []), ...(disk?.damage ?? [])];
  draw(byId("disk"), sentences, () => sentences.length > 0 && [
    el("b", "Trouble with the hub's disk"),
    sentences.map((sentence) => el("p", sentence)),
  ]);
}
