/**
 * The circuit, as the host passes it from the wiring crate.
 * @typedef {object} Wiring
 * @property {number} shiftClock
 * @property {number} rowData
 * @property {number} columnData
 * @property {number} rowLatch
 * @property {number} columnLoad
 * @property {number[]} ledChains
 * @property {number} chainLength
 * @property {number} rowSettleMicros
 */

/** @typedef {import('rp2040js').Simulator['clock']} Clock */

export const MICROSECOND = 1e3;
export const MILLISECOND = 1e6;
