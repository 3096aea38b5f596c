// A stand-in for `navigator.serial`, with the states, streams, errors and events of the Web Serial specification.
// It runs in the page. The computer's side, which all tabs share, is usb.js.

export function installWebSerial() {
  /** @type {(call: string, ...values: unknown[]) => Promise<any>} */
  const system = (call, ...values) => Reflect.get(globalThis, "usbSystem")(call, ...values);
  /** @type {(name: string) => DOMException} */
  const failure = (name) => new DOMException(`The stand-in gives a ${name}.`, name);
  const serial = new EventTarget();

  class Port extends EventTarget {
    #device;
    #state = "closed";
    #bufferSize = 255;
    #isFatal = { read: false, write: false };
    /** @type {ReadableStream | null} */
    #readable = null;
    /** @type {WritableStream | null} */
    #writable = null;

    /** @param {{id: number, info: object}} device */
    constructor(device) {
      super();
      this.#device = device;
    }

    getInfo() {
      return { ...this.#device.info };
    }

    /** @param {{baudRate?: number, bufferSize?: number}} options */
    async open({ baudRate, bufferSize = 255 }) {
      if (this.#state !== "closed") throw failure("InvalidStateError");
      if (!baudRate || !bufferSize || bufferSize > 16 << 20) throw new TypeError("The options are not valid.");
      [this.#state, this.#bufferSize] = ["opening", bufferSize];
      this.#state = (await system("open", this.#device.id)) ? "opened" : "closed";
      if (this.#state === "closed") throw failure("NetworkError");
    }

    get readable() {
      if (this.#readable || this.#state !== "opened" || this.#isFatal.read) return this.#readable;
      let isOpen = true;
      const end = () => void ([isOpen, this.#readable] = [false, null]);
      /** @param {ReadableByteStreamController} controller */
      const pull = async (controller) => {
        const { pieces, error } = await system("read", this.#device.id, this.#bufferSize);
        for (const piece of pieces) if (isOpen) controller.enqueue(Uint8Array.from(piece));
        if (!error || !isOpen) return;
        // The reader first gets what came before the error.
        await system("pause");
        this.#isFatal.read = error === "NetworkError";
        controller.error(failure(error));
        end();
      };
      const source = /** @type {const} */ ({ type: "bytes", pull, cancel: end });
      return (this.#readable = new ReadableStream(source, { highWaterMark: this.#bufferSize }));
    }

    get writable() {
      if (this.#writable || this.#state !== "opened" || this.#isFatal.write) return this.#writable;
      const end = () => void (this.#writable = null);
      /** @param {Uint8Array} chunk */
      const write = async (chunk) => {
        if (!ArrayBuffer.isView(chunk)) throw new TypeError("A chunk must be bytes.");
        if (await system("write", this.#device.id, [...chunk])) return;
        this.#isFatal.write = true;
        end();
        throw failure("NetworkError");
      };
      const strategy = new ByteLengthQueuingStrategy({ highWaterMark: this.#bufferSize });
      return (this.#writable = new WritableStream({ write, abort: end, close: end }, strategy));
    }

    /** It fails, and the port stays open, while either stream is locked. */
    async close() {
      if (this.#state !== "opened") throw failure("InvalidStateError");
      await Promise.all([this.#readable?.cancel(), this.#writable?.abort()]);
      this.#state = "closing";
      await system("close", this.#device.id);
      [this.#state, this.#isFatal] = ["closed", { read: false, write: false }];
    }

    async forget() {
      this.#state = "forgotten";
      ports.delete(this.#device.id);
      await system("forget", this.#device.id);
    }
  }

  /** @type {Map<number, Port>} */
  const ports = new Map();
  /** @param {{id: number, info: object}} device */
  const portOf = (device) => ports.get(device.id) ?? ports.set(device.id, new Port(device)).get(device.id);

  const methods = {
    getPorts: async () => (await system("granted")).map(portOf),
    /** @param {{filters?: object[]}} options */
    async requestPort({ filters } = {}) {
      if (!navigator.userActivation.isActive) throw failure("SecurityError");
      const device = await system("choose", filters);
      if (!device) throw failure("NotFoundError");
      return portOf(device);
    },
  };
  Object.defineProperty(Navigator.prototype, "serial", { value: Object.assign(serial, methods) });

  /** @type {(type: string, device: {id: number, info: object}) => void} It bubbles from the port to `serial`. */
  const usbEvent = (type, device) => {
    const port = portOf(device);
    for (const target of [port, serial])
      target?.dispatchEvent(Object.defineProperty(new Event(type, { bubbles: true }), "target", { value: port }));
  };
  Object.assign(globalThis, { usbEvent });
  system("navigated");
}
