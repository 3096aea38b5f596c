// The computer at the other end of the USB cable.

import { DescriptorType, USBCDC, getDescriptorPacket } from 'rp2040js';
import { UNIQUE_ID } from './unique-id.js';
import { MILLISECOND } from './wiring.js';

const SIE_STATUS = 0x50;
const LINE_STATE_J = 1 << 2;
/** In the controller's RAM, the buffer controls of the endpoints after the first: IN and OUT in turn. */
const DATA_CONTROLS = { from: 0x88, to: 0x100 };
const AVAILABLE = 1 << 10;
/** By erratum RP2040-E15, a longer bulk packet to a Raspberry Pi 4 can hang the controller until it is reset. */
const MOST_SAFE_BYTES = 50;
const SERIAL_NUMBER_INDEX = 16;
const DEVICE_DESCRIPTOR_BYTES = 18;
const US_ENGLISH = 0x0409;
const REQUEST_PATIENCE_NANOS = 1000 * MILLISECOND;

export class UsbHost {
  /** @type {number[]} */
  #unsent = [];
  /** @type {Uint8Array[]} */
  #received = [];
  /**
   * A host's read ends only with a packet that is not full, and hands over nothing until then.
   * @type {Uint8Array[]}
   */
  #transfer = [];
  /**
   * The OUT endpoint that has room for a packet. It is armed at the bus reset, before the host knows of it.
   * @type {{ endpoint: number, room: number } | undefined}
   */
  #armed;
  /** @type {(() => void) | undefined} */
  #unreadPacket;
  /** The size of a full packet, which a serial port has the same in both directions. */
  #packetBytes = 0;
  #isReading = true;
  #isConfigured = false;
  #controller;

  /** @param {import('rp2040js').RP2040} mcu */
  constructor(mcu) {
    const controller = (this.#controller = mcu.usbCtrl);
    const port = new USBCDC(controller);
    port.onSerialData = (packet) => this.#receive(packet);
    port.onDeviceConnected = () => {
      this.#isConfigured = true;
      this.#deliver();
      this.#checkSerialNumber(mcu.clock);
    };
    // rp2040js sends each request in the instant that the last one ends, which no host does. Here it waits a frame.
    const sendSetup = controller.sendSetupPacket.bind(controller);
    controller.sendSetupPacket = (packet) => mcu.clock.createAlarm(() => sendSetup(packet)).schedule(MILLISECOND);
    controller.onEndpointRead = (endpoint, room) => {
      if (endpoint !== 0) [this.#armed, this.#packetBytes] = [{ endpoint, room }, room];
      this.#deliver();
    };
    // rp2040js holds the bus in reset until the firmware acknowledges that, but the firmware waits for its end.
    const read = controller.readUint32.bind(controller);
    controller.readUint32 = (offset) => read(offset) | (offset === SIE_STATUS ? LINE_STATE_J : 0);
    const updated = controller.DPRAMUpdated.bind(controller);
    controller.DPRAMUpdated = (offset, value) => {
      const offersPacket =
        offset >= DATA_CONTROLS.from && offset < DATA_CONTROLS.to && offset % 8 === 0 && value & AVAILABLE;
      if (offersPacket && !this.#isReading) this.#unreadPacket = () => updated(offset, value);
      else updated(offset, value);
    };
  }

  /** @param {Uint8Array} packet */
  #receive(packet) {
    if (packet.length > MOST_SAFE_BYTES) throw new Error(`a USB packet of ${packet.length} bytes risks erratum E15`);
    this.#transfer.push(packet);
    if (packet.length < this.#packetBytes) this.#received.push(...this.#transfer.splice(0));
  }

  /**
   * A browser remembers that it may use a port only if the device has a serial number.
   * @param {import('rp2040js').RP2040['clock']} clock
   */
  #checkSerialNumber(clock) {
    const controller = this.#controller;
    const onWrite = controller.onEndpointWrite;
    /** @type {((reply: Uint8Array) => void)[]} */
    const steps = [
      (device) => {
        if (!device[SERIAL_NUMBER_INDEX]) throw new Error('the USB device has no serial number');
        const request = getDescriptorPacket(DescriptorType.String, 255, US_ENGLISH);
        request[2] = device[SERIAL_NUMBER_INDEX];
        controller.sendSetupPacket(request);
      },
      (string) => {
        const serial = Buffer.from(string.subarray(2)).toString('utf16le');
        if (serial !== UNIQUE_ID.toString('hex').toUpperCase()) throw new Error(`the USB serial number is ${serial}`);
      },
    ];
    controller.onEndpointWrite = (endpoint, bytes) =>
      endpoint === 0 && bytes.length > 0 ? steps.shift()?.(bytes) : onWrite?.(endpoint, bytes);
    const ask = () => controller.sendSetupPacket(getDescriptorPacket(DescriptorType.Device, DEVICE_DESCRIPTOR_BYTES));
    // After the request with which rp2040js has just opened the port.
    clock.createAlarm(ask).schedule(2 * MILLISECOND);
    const giveUp = () => {
      if (steps.length > 0) throw new Error('the USB device did not give its serial number');
    };
    clock.createAlarm(giveUp).schedule(REQUEST_PATIENCE_NANOS);
  }

  #deliver() {
    if (!this.#isConfigured || !this.#armed || this.#unsent.length === 0) return;
    const { endpoint, room } = this.#armed;
    this.#armed = undefined;
    this.#controller.endpointReadDone(endpoint, Uint8Array.from(this.#unsent.splice(0, room)));
  }

  /**
   * Before the device is configured there is no port to write to, and the bytes are lost.
   * @param {Uint8Array} bytes
   */
  write(bytes) {
    if (this.#isConfigured) this.#unsent = this.#unsent.concat([...bytes]);
    this.#deliver();
  }

  read() {
    return Buffer.concat(this.#received.splice(0));
  }

  /** @param {boolean} isReading */
  setReading(isReading) {
    this.#isReading = isReading;
    if (!isReading) return;
    this.#unreadPacket?.();
    this.#unreadPacket = undefined;
  }
}
