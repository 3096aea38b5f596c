// One RP2040 with its circuit, from one reset to the next.

import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';
import { Flash } from './flash.js';
import { attachLeds } from './leds.js';
import { Matrix } from './matrix.js';
import { attachRingOscillator } from './ring-oscillator.js';
import { ROM_END, Rom } from './rom.js';
import { attachUniqueId } from './unique-id.js';
import { UsbHost } from './usb-host.js';
import { MICROSECOND } from './wiring.js';

const TIMER = 0x40054;
const TIMER_LOW = 0x28;
const WATCHDOG = 0x40058;
const SCRATCH_REGISTERS = [0, 1, 2, 3, 4, 5, 6, 7].map((index) => 0x0c + 4 * index);
const HARD_FAULT = 3;
const STACK_TOP_VECTOR = 0x10000100;
/** RAM that the firmware's linker script leaves unused. */
const SPARE_RAM = 0x20040000;
/** `wfi`, and a branch back to it. */
const ENDLESS_LOOP = 0xe7fdbf30;
/** What each look at the timer costs while time is skipped, which cuts the scan's busy waits short. */
const HURRIED_READ_NANOS = 7 * MICROSECOND;

/** @typedef {'skipping' | 'exact' | 'slow-flash'} Timing */

export class Chip {
  /** @type {'running' | 'reset' | 'bootloader'} */
  state = 'running';
  #isHurried = false;
  #simulator = new Simulator();
  mcu = this.#simulator.rp2040;
  clock = this.#simulator.clock;
  #figures;
  #stackTop;

  /**
   * @param {object} parts
   * @param {Uint8Array} parts.flash
   * @param {Uint16Array} parts.switches
   * @param {import('./wiring.js').Wiring} parts.wiring
   * @param {import('./board.js').Figures} parts.figures
   * @param {(bytes: Buffer, nanos: number) => void} parts.onFrame
   * @param {Chip} [parts.before] the chip before a reset that did not cut the power
   */
  constructor({ flash, switches, wiring, figures, onFrame, before }) {
    const { mcu, clock } = this;
    this.#figures = figures;
    mcu.logger = new ConsoleLogger(LogLevel.Error, true);
    mcu.flash.set(flash);
    this.#stackTop = mcu.readUint32(STACK_TOP_VECTOR);
    mcu.onBreak = () => this.fault();
    // rp2040js leaves a vector's Thumb bit in the program counter, which sends a handler's jump table astray.
    const enterException = mcu.core.exceptionEntry.bind(mcu.core);
    mcu.core.exceptionEntry = (number) => {
      enterException(number);
      mcu.core.PC &= ~1;
    };

    const watchdog = mcu.peripherals[WATCHDOG];
    Object.assign(watchdog, {
      onWatchdogTrigger: () => {
        this.state = 'reset';
        // Left armed, it would fire for ever within one tick of the clock.
        watchdog.writeUint32(0, 0);
      },
    });
    if (before) {
      mcu.sram.set(before.mcu.sram);
      SCRATCH_REGISTERS.forEach((at) => watchdog.writeUint32(at, before.mcu.peripherals[WATCHDOG].readUint32(at)));
    } else {
      // Real RAM does not wake up zeroed.
      mcu.sram.fill(0xa5);
    }

    this.flash = new Flash(mcu, figures);
    attachUniqueId(mcu, this.flash);
    const timer = mcu.peripherals[TIMER];
    const readTimer = timer.readUint32.bind(timer);
    timer.readUint32 = (offset) => {
      if (this.#isHurried && offset === TIMER_LOW) this.flash.owedNanos += HURRIED_READ_NANOS;
      return readTimer(offset);
    };
    this.matrix = new Matrix(mcu, clock, wiring, switches);
    this.usb = new UsbHost(mcu);
    attachRingOscillator(mcu);
    attachLeds(mcu, clock, wiring, onFrame);
    this.rom = new Rom(mcu, this.flash, () => (this.state = 'bootloader'));
    this.rom.boot();
  }

  /** @param {Timing} timing */
  setTiming(timing) {
    this.#isHurried = timing === 'skipping';
    this.matrix.isTimed = timing !== 'skipping';
    this.flash.isTimed = timing === 'slow-flash';
  }

  /**
   * Runs until the processor sleeps or stops, or the clock reaches `end`.
   * @param {number} end
   */
  work(end) {
    const { clock, flash, mcu } = this;
    const { core } = mcu;
    let lowestStack = this.#stackTop;
    while (!core.waiting && this.state === 'running' && clock.nanos < end) {
      if (core.PC < ROM_END) this.rom.call(core.PC);
      const nanos = (core.executeInstruction() * 1e9) / mcu.clkSys + flash.owedNanos;
      flash.owedNanos = 0;
      clock.tick(nanos);
      if (core.SP < lowestStack) lowestStack = core.SP;
    }
    this.#figures.stackBytes = Math.max(this.#figures.stackBytes, this.#stackTop - lowestStack);
  }

  fault() {
    this.mcu.core.exceptionEntry(HARD_FAULT);
    this.mcu.core.waiting = false;
  }

  /** Traps the main loop, and leaves the interrupts running. */
  hang() {
    this.work(Infinity);
    this.mcu.writeUint32(SPARE_RAM, ENDLESS_LOOP);
    this.mcu.core.PC = SPARE_RAM;
  }
}
