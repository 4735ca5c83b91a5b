/** A WebAssembly module, and the moving of text, options and errors in and out of its memory. */
import { ValidokuError } from "./error.js";

export type Pointer = number;
export type Truth = number | boolean;

/** The build exports the calls that are named here. Those without the prefix are in js/native. */
export interface Library {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(length: number): Pointer;
  free(pointer: Pointer): void;

  validoku_options_new(): Pointer;
  validoku_options_free(options: Pointer): void;
  validoku_options_set(options: Pointer, name: Pointer, value: Pointer, error: Pointer): Truth;
  validoku_error_code(error: Pointer): Pointer;
  validoku_error_option(error: Pointer): Pointer;
  vk_checker_new(options: Pointer, error: Pointer): Pointer;
  vk_checker_free(checker: Pointer): void;
  vk_checker_board(checker: Pointer): Pointer;
  vk_checker_finding(checker: Pointer): Pointer;

  error_slot(): Pointer;
  scratch_slot(): Pointer;
  symbols_slot(board: number): Pointer;
  error_message(error: Pointer): Pointer;
  error_place(error: Pointer, wantsColumn: Truth): number;
  checker_judge(checker: Pointer, first: number, second: number, third: number): number;
  board_size(board: Pointer): number;
  board_cells(board: Pointer): Pointer;
  board_solutions(board: Pointer): number;
  board_candidates(board: Pointer, cell: number): number;
}

export const encoder = new TextEncoder();
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function allocated<T extends Truth>(result: T): T {
  if (!result) throw new RangeError("out of memory");
  return result;
}

/** JSON would turn NaN into null, which is a blank, and a typed array into an object. */
function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "function" || typeof value === "symbol") return `<${typeof value}>`;
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

export const toJson = (value: unknown): string => JSON.stringify(plain("", value), plain);

function spell(name: string, value: unknown): string[] {
  if ((name === "regions" || name === "rules") && typeof value !== "string") return [toJson(value)];
  if (!Array.isArray(value)) return [String(value)];
  return name === "box" ? [value.join("x")] : value.map(String);
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the modules export different calls
export class Native<Calls extends Library = Library> {
  readonly library: Calls;
  readonly lastError: Pointer;
  readonly scratch: Pointer;
  private view = new Uint8Array(0);

  /** A module that is inline and compiled at once needs no await, no request and no plug-in of a bundler. */
  constructor(symbols: string, spelt: string) {
    const byteOf = new Uint8Array(512);
    for (let byte = 0; byte < symbols.length; byte++) byteOf[symbols.charCodeAt(byte)] = byte;
    const code = new Uint8Array(spelt.length);
    for (let i = 0; i < code.length; i++) code[i] = byteOf[spelt.charCodeAt(i)] ?? 0;
    this.library = new WebAssembly.Instance(new WebAssembly.Module(code), { host: this.host() })
      .exports as unknown as Calls;
    this.library._initialize();
    this.lastError = this.library.error_slot();
    this.scratch = this.library.scratch_slot();
  }

  /** See src/os/wasm/host.h. */
  private host(): WebAssembly.ModuleImports {
    return {
      firstCode: (isUtf8: Truth, bytes: Pointer, length: number): number | undefined => {
        // Unless it streams, Node 20 takes this code page for Latin-1.
        const decoder = isUtf8 ? utf8 : new TextDecoder("windows-1252");
        return decoder.decode(this.bytesAt(bytes, length), { stream: !isUtf8 }).codePointAt(0);
      },
      fromUtf16: (isBig: Truth, units: Pointer, length: number, text: Pointer): number => {
        const decoder = new TextDecoder(isBig ? "utf-16be" : "utf-16le", { ignoreBOM: true });
        const decoded = decoder.decode(this.bytesAt(units, length));
        return encoder.encodeInto(decoded, this.bytesAt(text, 2 * length)).written;
      },
      spellNumber: (number: number, isFixed: Truth, digits: number, text: Pointer): void => {
        const spelt = isFixed ? number.toFixed(digits) : String(Number(number.toPrecision(digits)));
        encoder.encodeInto(spelt, this.bytesAt(text, 63));
      },
      numberIn: (text: Pointer): number => Number(this.stringAt(text)),
    };
  }

  /** All the memory, in a view that is good until the library next allocates. */
  bytes(): Uint8Array {
    return this.view.length ? this.view : (this.view = new Uint8Array(this.library.memory.buffer));
  }

  bytesAt(pointer: Pointer, length: number): Uint8Array {
    return this.bytes().subarray(pointer, pointer + length);
  }

  /** Quicker than Array.from. */
  numbersAt(pointer: Pointer, count: number): number[] {
    const [bytes, numbers] = [this.bytes(), new Array<number>(count)];
    for (let i = 0; i < count; i++) numbers[i] = bytes[pointer + i] ?? 0;
    return numbers;
  }

  stringAt(pointer: Pointer): string {
    return utf8.decode(this.bytes().subarray(allocated(pointer), this.bytes().indexOf(0, pointer)));
  }

  /** With a NUL after it. The caller frees it. */
  copy(content: string | Uint8Array): [Pointer, number] {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const pointer = allocated(bytes.length < 2 ** 31 ? this.library.malloc(bytes.length + 1) : 0);
    this.bytes().set(bytes, pointer);
    this.bytes()[pointer + bytes.length] = 0;
    return [pointer, bytes.length];
  }

  errorAt(pointer: Pointer): ValidokuError {
    const { library } = this;
    const error = new ValidokuError(this.stringAt(library.error_message(pointer)));
    const option = library.validoku_error_option(pointer);
    error.code = this.stringAt(library.validoku_error_code(pointer));
    error.option = option ? this.stringAt(option) : null;
    error.line = library.error_place(pointer, false) || null;
    error.column = library.error_place(pointer, true) || null;
    return error;
  }

  succeeded<T>(result: T): T {
    if (!result) throw this.errorAt(this.lastError);
    return result;
  }

  /** Names are in camel case or snake case, and later ones override earlier ones. */
  withOptions<T>(given: object, work: (options: Pointer) => T): T {
    const { library } = this;
    const options = allocated(library.validoku_options_new());
    try {
      for (const [key, value] of Object.entries({ spelling: "javascript", ...given })) {
        const name = key.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
        for (const text of (value as unknown) == null ? [] : spell(name, value)) {
          const [[first], [second]] = [this.copy(name), this.copy(text)];
          const isSet = library.validoku_options_set(options, first, second, this.lastError);
          library.free(first);
          library.free(second);
          this.succeeded(isSet);
        }
      }
      return work(options);
    } finally {
      library.validoku_options_free(options);
    }
  }
}
