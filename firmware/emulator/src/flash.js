// The flash chip, and the cache through which the processor reads it. In rp2040js it is a plain array.

import { FLASH_BYTES, FLASH_START } from './uf2.js';
import { MILLISECOND } from './wiring.js';

const PAGE_BYTES = 256;
const SECTOR_BYTES = 4096;
// The W25Q16JV's typical times.
const PROGRAM_NANOS = 0.4 * MILLISECOND;
const ERASE_NANOS = 45 * MILLISECOND;
// 16 KiB, two ways, eight bytes a line. A miss sends 6 + 2 + 4 clocks of address, mode and wait, and reads for 16.
const CACHE_SETS = 1024;
const CLOCKS_PER_MISS = 28;
/** The flash is mapped four times over, and its controllers follow. */
const MAPPED_END = 0x14000000;
const SSI = 0x18000;
const SSI_ENABLE = 0x08;
const SSI_DIVISOR = 0x14;

export class Flash {
  /** Whether writes and cache misses take time. */
  isTimed = false;
  /** Time that the processor has lost to the flash, for its caller to collect. */
  owedNanos = 0;
  /** @type {'readable' | 'busy' | 'flushed'} */
  #state = 'readable';
  #tags = new Int32Array(2 * CACHE_SETS).fill(-1);
  #mcu;
  #figures;

  /**
   * @param {import('rp2040js').RP2040} mcu
   * @param {import('./board.js').Figures} figures
   */
  constructor(mcu, figures) {
    this.#mcu = mcu;
    this.#figures = figures;
    // Instructions are fetched through these too.
    mcu.core.readUint8 = (address) => mcu.readUint8(this.#watched(address));
    mcu.core.readUint16 = (address) => mcu.readUint16(this.#watched(address));
    mcu.core.readUint32 = (address) => mcu.readUint32(this.#watched(address));
    const ssi = mcu.peripherals[SSI];
    const write = ssi.writeUint32.bind(ssi);
    ssi.writeUint32 = (offset, value) => {
      if (offset === SSI_ENABLE && value === 1 && this.#state === 'flushed') this.#state = 'readable';
      write(offset, value);
    };
  }

  /** @param {number} address */
  #watched(address) {
    if (address >= FLASH_START && address < MAPPED_END) {
      if (this.#state !== 'readable') throw new Error(`0x${address.toString(16)} was read during a flash write`);
      if (this.isTimed) this.#fetch((address - FLASH_START) >>> 3);
    }
    return address;
  }

  /** @param {number} line */
  #fetch(line) {
    const newest = 2 * (line % CACHE_SETS);
    if (this.#tags[newest] === line) return;
    if (this.#tags[newest + 1] !== line) {
      this.owedNanos += (CLOCKS_PER_MISS * this.#mcu.peripherals[SSI].readUint32(SSI_DIVISOR) * 1e9) / this.#mcu.clkSys;
    }
    this.#tags[newest + 1] = this.#tags[newest];
    this.#tags[newest] = line;
  }

  get takesCommands() {
    return this.#state === 'busy';
  }

  leaveReadMode() {
    if (!this.#mcu.core.PM) throw new Error('the flash was taken out of read mode with interrupts on');
    this.#state = 'busy';
  }

  flushCache() {
    this.#tags.fill(-1);
    this.#state = 'flushed';
  }

  /**
   * @param {number} offset
   * @param {number} length
   * @param {number} unit
   */
  #check(offset, length, unit) {
    if (this.#state !== 'busy') throw new Error('the flash was written while in read mode');
    if (offset % unit || length % unit || offset + length > FLASH_BYTES) {
      throw new Error(`${length} bytes at 0x${offset.toString(16)} are not whole units of the flash`);
    }
  }

  /**
   * @param {number} offset
   * @param {number} length
   */
  erase(offset, length) {
    this.#check(offset, length, SECTOR_BYTES);
    this.#mcu.flash.fill(0xff, offset, offset + length);
    this.#figures.erases += length / SECTOR_BYTES;
    if (this.isTimed) this.owedNanos += (length / SECTOR_BYTES) * ERASE_NANOS;
  }

  /**
   * @param {number} offset
   * @param {number} source
   * @param {number} length
   */
  program(offset, source, length) {
    this.#check(offset, length, PAGE_BYTES);
    for (let at = 0; at < length; at++) this.#mcu.flash[offset + at] &= this.#mcu.core.readUint8(source + at);
    this.#figures.programs += length / PAGE_BYTES;
    if (this.isTimed) this.owedNanos += (length / PAGE_BYTES) * PROGRAM_NANOS;
  }
}
