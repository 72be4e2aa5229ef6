// The worker. It runs the library's program once for each job, in a fresh instance. The program is
// built for WASI, and needs only its input, its output, a clock and random bytes of that.
"use strict";

const [SUCCESS, BAD_DESCRIPTOR, NOT_SUPPORTED] = [0, 8, 58];

/** @type {(program: WebAssembly.Module, input: Uint8Array) => Promise<void>} */
async function runProgram(program, input) {
  /** @type {WebAssembly.Memory} */
  let memory;
  const view = () => new DataView(memory.buffer);
  const decoder = new TextDecoder();
  let line = "";

  /**
   * Does a read or a write on the first of some buffers that is not empty, and stores how many bytes that took.
   * @type {(transfer: (buffer: Uint8Array, descriptor: number) => number) => (...numbers: number[]) => number}
   */
  const transferring = (transfer) => (descriptor, buffers, count, result) => {
    const word = (/** @type {number} */ index) => view().getUint32((buffers >>> 0) + 4 * index, true);
    const all = Array.from({ length: count }, (_, index) => new Uint8Array(memory.buffer, word(2 * index), word(2 * index + 1)));
    view().setUint32(result >>> 0, transfer(all.find(({ length }) => length) ?? new Uint8Array(), descriptor), true);
    return SUCCESS;
  };

  /** @type {Record<string, (...numbers: number[]) => number>} */
  const calls = {
    fd_read: transferring((buffer) => {
      const part = input.subarray(0, buffer.length);
      buffer.set(part);
      input = input.subarray(part.length);
      return part.length;
    }),
    fd_write: transferring((buffer, descriptor) => {
      const lines = descriptor === 1 ? decoder.decode(buffer, { stream: true }).split("\n") : [""];
      lines[0] = line + lines[0];
      line = lines.pop() ?? "";
      lines.forEach((whole) => postMessage(JSON.parse(whole)));
      return buffer.length;
    }),
    clock_time_get: (_clock, _precision, result) => {
      view().setBigUint64(result >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return SUCCESS;
    },
    random_get: (buffer, length) => {
      crypto.getRandomValues(new Uint8Array(memory.buffer, buffer >>> 0, length));
      return SUCCESS;
    },
    environ_sizes_get: (count, size) => {
      [count, size].forEach((result) => view().setUint32(result >>> 0, 0, true));
      return SUCCESS;
    },
    fd_prestat_get: () => BAD_DESCRIPTOR,
  };

  const wasi = Object.fromEntries(WebAssembly.Module.imports(program).map(({ name }) => [name, calls[name] ?? (() => NOT_SUPPORTED)]));
  const { exports } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi });
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  /** @type {() => void} */ (exports._start)();
}

onmessage = ({ data: { program, input } }) => runProgram(program, input).catch((failure) => postMessage({ failure: `${failure}` }));
