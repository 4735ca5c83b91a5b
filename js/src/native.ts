/** The WebAssembly module, and the moving of text in and out of its memory. */
import { symbols, text as spelt } from "./wasm.js";

export type Pointer = number;
type Truth = number | boolean;

/** The build exports the calls that are named here. Those without the prefix are in bridge.c. */
interface Library {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(length: number): Pointer;
  free(pointer: Pointer): void;

  validoku_options_new(): Pointer;
  validoku_options_free(options: Pointer): void;
  validoku_options_set(options: Pointer, name: Pointer, value: Pointer, error: Pointer): Truth;
  validoku_error_code(error: Pointer): Pointer;
  validoku_error_option(error: Pointer): Pointer;
  validoku_reader_open_memory(bytes: Pointer, length: number, options: Pointer, error: Pointer): Pointer;
  validoku_reader_close(reader: Pointer): void;
  validoku_reader_next(reader: Pointer, batch: Pointer): Truth;
  validoku_reader_progress(reader: Pointer): number;
  validoku_batch_new(): Pointer;
  validoku_batch_free(batch: Pointer): void;
  validoku_batch_search(batch: Pointer, shouldStop: 0, context: 0): number;
  validoku_batch_failures(batch: Pointer, judged: Pointer): Pointer;
  validoku_batch_error(batch: Pointer): Pointer;
  validoku_batch_warning(batch: Pointer): Pointer;
  validoku_report_new(options: Pointer, error: Pointer): Pointer;
  validoku_report_free(report: Pointer): void;
  validoku_report_count(report: Pointer, batch: Pointer, boards: number): Truth;
  validoku_report_finding(report: Pointer, batch: Pointer, position: number): Pointer;
  validoku_report_summary(report: Pointer, ending: number): Pointer;

  error_slot(): Pointer;
  scratch_slot(): Pointer;
  error_message(error: Pointer): Pointer;
  error_place(error: Pointer, wantsColumn: Truth): number;
  classic_status(): number;
  classic_solutions(): number;
  record_new(): Pointer;
  record_add(
    record: Pointer,
    options: Pointer,
    name: Pointer,
    text: Pointer,
    length: number,
    isList: Truth,
  ): void;
  record_open(record: Pointer, options: Pointer): Pointer;
  board_candidates(batch: Pointer, position: number, row: number, column: number): number;
  board_regions(batch: Pointer, position: number): number;
  board_unit_kinds(batch: Pointer, position: number): number;
}

export const encoder = new TextEncoder();
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** A view that is good until the library next allocates. */
export function bytesAt(pointer: Pointer, length?: number): Uint8Array {
  return new Uint8Array(library.memory.buffer, pointer, length);
}

export function stringAt(pointer: Pointer): string {
  const rest = bytesAt(allocated(pointer));
  return utf8.decode(rest.subarray(0, rest.indexOf(0)));
}

export function allocated<T extends Truth>(result: T): T {
  if (!result) throw new RangeError("out of memory");
  return result;
}

/** See src/os/wasm/host.h. */
const host = {
  firstCode(isUtf8: Truth, bytes: Pointer, length: number): number | undefined {
    // Unless it streams, Node 20 takes this code page for Latin-1.
    const decoder = isUtf8 ? utf8 : new TextDecoder("windows-1252");
    return decoder.decode(bytesAt(bytes, length), { stream: !isUtf8 }).codePointAt(0);
  },
  fromUtf16(isBig: Truth, units: Pointer, length: number, text: Pointer): number {
    const decoder = new TextDecoder(isBig ? "utf-16be" : "utf-16le", { ignoreBOM: true });
    return encoder.encodeInto(decoder.decode(bytesAt(units, length)), bytesAt(text, 2 * length)).written;
  },
  numberIn: (text: Pointer): number => Number(stringAt(text)),
};

// libc's printf can name standard error, where the library never writes.
const wasi_snapshot_preview1 = { fd_close: () => -1, fd_seek: () => -1, fd_write: () => -1 };

// A module that is inline and compiled at once needs no await, no request and no plug-in of a bundler.
const byteOf = new Uint8Array(512);
for (let byte = 0; byte < symbols.length; byte++) byteOf[symbols.charCodeAt(byte)] = byte;
const code = new Uint8Array(spelt.length);
for (let i = 0; i < code.length; i++) code[i] = byteOf[spelt.charCodeAt(i)] ?? 0;

export const library = new WebAssembly.Instance(new WebAssembly.Module(code), {
  host,
  wasi_snapshot_preview1,
}).exports as unknown as Library;
library._initialize();
