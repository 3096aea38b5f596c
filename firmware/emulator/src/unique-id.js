// The one command that the firmware sends the flash chip by hand: the request for its unique id.

const SSI = 0x18000;
const SSI_DATA = 0x60;
const IO_QSPI = 0x40018;
const CHIP_SELECT_CONTROL = 0x0c;
const FORCED_LOW = 2;
const READ_UNIQUE_ID = 0x4b;

export const UNIQUE_ID = Buffer.from('e6600a1b2c3d4e0f', 'hex');
/** The id follows the command and four dummy bytes. */
const REPLY = [0xff, 0xff, 0xff, 0xff, 0xff, ...UNIQUE_ID];

/**
 * @param {import('rp2040js').RP2040} mcu
 * @param {import('./flash.js').Flash} flash
 */
export function attachUniqueId(mcu, flash) {
  let isSelected = false;
  let exchanged = 0;
  /** @type {number[]} */
  const replies = [];
  mcu.peripherals[IO_QSPI].writeUint32 = (offset, value) => {
    if (offset === CHIP_SELECT_CONTROL) [isSelected, exchanged] = [((value >> 8) & 3) === FORCED_LOW, 0];
  };
  const ssi = mcu.peripherals[SSI];
  const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
  ssi.writeUint32 = (offset, value) => {
    if (offset !== SSI_DATA || !flash.takesCommands) return write(offset, value);
    if (!isSelected) throw new Error('the flash was sent a byte while it was not selected');
    if (exchanged === 0 && value !== READ_UNIQUE_ID) throw new Error(`the emulator has no flash command ${value}`);
    replies.push(REPLY[exchanged++] ?? 0xff);
  };
  ssi.readUint32 = (offset) => (offset === SSI_DATA ? replies.shift() : undefined) ?? read(offset);
}
