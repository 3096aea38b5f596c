// Where each site is on the screen, for a viewer at any seat.

export const SIDE = 15;
const LAST = SIDE - 1;

/**
 * @param {number} column From the left.
 * @param {number} row From the top.
 * @param {number} seat The index of the army at the bottom.
 * @returns {string}
 */
export function siteAt(column, row, seat) {
  let [file, rank] = [column, LAST - row];
  for (let turns = 0; turns < seat; turns++) [file, rank] = [rank, LAST - file];
  return String.fromCharCode(97 + file) + (rank + 1);
}

/**
 * @param {string} site
 * @param {number} seat
 * @returns {[column: number, row: number]}
 */
export function placeOf(site, seat) {
  let [file, rank] = [site.charCodeAt(0) - 97, Number(site.slice(1)) - 1];
  for (let turns = 0; turns < seat; turns++) [file, rank] = [LAST - rank, file];
  return [file, LAST - rank];
}
