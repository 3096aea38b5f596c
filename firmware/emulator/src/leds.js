// The WS2812B chains, which read the waveform at their pins and refuse one that is out of tolerance.

import { GPIOPinState } from 'rp2040js';
import { MICROSECOND } from './wiring.js';

/** In nanoseconds, for a 0 and for a 1: what the first WS2812B, the later V5 and Xinglight's all accept. */
const HIGH_NANOS = [
  [250, 350],
  [700, 950],
];
const LOW_NANOS = [
  [700, 1000],
  [580, 600],
];
const LATCH_NANOS = 280 * MICROSECOND;
/** Well under the time for which the PIO's queue lasts. */
const CATCH_UP_NANOS = 40 * MICROSECOND;

/**
 * @param {number} nanos
 * @param {number[]} range
 */
const within = (nanos, [least, most]) => Math.round(nanos) >= least && Math.round(nanos) <= most;

class Chain {
  bits = 0;
  edgeAt = -Infinity;
  #isHigh = false;
  #lastBit = 0;

  /** @param {number} length */
  constructor(length) {
    /** Green, red and blue for each LED. */
    this.bytes = new Uint8Array(3 * length);
  }

  get isFull() {
    return this.bits === 8 * this.bytes.length;
  }

  /**
   * @param {boolean} isHigh
   * @param {number} nanos
   */
  sense(isHigh, nanos) {
    if (isHigh === this.#isHigh) return;
    const lasted = nanos - this.edgeAt;
    if (isHigh) {
      const isSound =
        this.bits === 0 ? lasted >= LATCH_NANOS : !this.isFull && within(lasted, LOW_NANOS[this.#lastBit]);
      if (!isSound) throw new Error(`an LED chain was low for ${lasted} ns before bit ${this.bits}`);
    } else {
      this.#lastBit = HIGH_NANOS.findIndex((range) => within(lasted, range));
      if (this.#lastBit < 0) throw new Error(`an LED chain was high for ${lasted} ns`);
      const byte = this.bits++ >> 3;
      this.bytes[byte] = (this.bytes[byte] << 1) | this.#lastBit;
    }
    this.#isHigh = isHigh;
    this.edgeAt = nanos;
  }
}

/**
 * Runs PIO0, whose divider and delays rp2040js ignores, and calls `onFrame` with the chains' bytes and the
 * time of their last bit.
 * @param {import('rp2040js').RP2040} mcu
 * @param {import('./wiring.js').Clock} clock
 * @param {import('./wiring.js').Wiring} wiring
 * @param {(bytes: Buffer, nanos: number) => void} onFrame
 */
export function attachLeds(mcu, clock, wiring, onFrame) {
  const [pio] = mcu.pio;
  pio.run = () => {};
  const chains = wiring.ledChains.map(() => new Chain(wiring.chainLength));

  for (const machine of pio.machines) {
    // Each machine keeps its own time, and catches up with the clock in bursts.
    let nanos = 0;
    let isRunning = false;
    const catchUp = clock.createAlarm(() => {
      const stepNanos = ((machine.clockDivInt + machine.clockDivFrac / 256) * 1e9) / mcu.clkSys;
      const pin = mcu.gpio[machine.sidesetBase];
      const chain = chains[wiring.ledChains.indexOf(machine.sidesetBase)];
      if (!chain) throw new Error(`the PIO drives GPIO ${machine.sidesetBase}, which has no LED chain`);
      while (nanos < clock.nanos && !machine.waiting) {
        const before = machine.cycles;
        machine.step();
        chain.sense(pin.value === GPIOPinState.High, nanos);
        nanos += (machine.cycles - before) * stepNanos;
      }
      isRunning = !machine.waiting;
      if (isRunning) catchUp.schedule(CATCH_UP_NANOS);
      else if (chains.every((each) => each.isFull)) {
        onFrame(Buffer.concat(chains.map((each) => each.bytes)), Math.max(...chains.map((each) => each.edgeAt)));
        chains.forEach((each) => (each.bits = 0));
      }
    });
    const writeFIFO = machine.writeFIFO.bind(machine);
    machine.writeFIFO = (word) => {
      writeFIFO(word);
      if (isRunning || !machine.enabled) return;
      [nanos, isRunning] = [clock.nanos, true];
      catchUp.schedule(CATCH_UP_NANOS);
    };
  }
}
