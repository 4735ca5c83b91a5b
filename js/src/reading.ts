/** Drives the library's readers and reports, and frees what they take. */
import { ValidokuError } from "./error.js";
import { allocated, bytesAt, encoder, library, type Pointer, stringAt } from "./native.js";
import type { Report, Rules, Summary, Variant } from "./types.js";

const lastError = library.error_slot();
const scratch = library.scratch_slot();

function errorAt(pointer: Pointer): ValidokuError {
  const error = new ValidokuError(stringAt(library.error_message(pointer)));
  const option = library.validoku_error_option(pointer);
  error.code = stringAt(library.validoku_error_code(pointer));
  error.option = option ? stringAt(option) : null;
  error.line = library.error_place(pointer, false) || null;
  error.column = library.error_place(pointer, true) || null;
  return error;
}

function succeeded<T>(result: T): T {
  if (!result) throw errorAt(lastError);
  return result;
}

/** JSON would turn NaN into null, which is a blank, and a typed array into an object. */
function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "function" || typeof value === "symbol") return `<${typeof value}>`;
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

function spell(name: string, value: unknown): string[] {
  if ((name === "regions" || name === "rules") && typeof value !== "string")
    return [JSON.stringify(value, plain)];
  if (!Array.isArray(value)) return [String(value)];
  return name === "box" ? [value.join("x")] : value.map(String);
}

const VARIANT_OF_UNIT: Record<number, Variant> = { 3: "diagonal", 4: "windoku", 5: "disjoint" };
const REGION_UNIT = 6;
const MOVE_VARIANTS = ["antiknight", "antiking", "nonconsecutive"] as const;

export class Reading {
  private readonly cleanUps: (() => void)[] = [];
  private options = 0;
  private report = 0;
  private reader = 0;
  private batch = 0;

  /** Options are in camel case or snake case, and later ones override earlier ones. */
  static using<T>(options: object, work: (reading: Reading) => T): T {
    const reading = new Reading();
    try {
      reading.start({ spelling: "javascript", ...options, format: "jsonl" });
      return work(reading);
    } finally {
      for (const cleanUp of reading.cleanUps.reverse()) cleanUp();
    }
  }

  private own(pointer: Pointer, free: (pointer: Pointer) => void): Pointer {
    this.cleanUps.push(() => {
      free(pointer);
    });
    return pointer;
  }

  private copy(content: string | Uint8Array): [Pointer, number] {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const pointer = this.own(
      allocated(bytes.length < 2 ** 31 ? library.malloc(bytes.length + 1) : 0),
      library.free,
    );
    const room = bytesAt(pointer, bytes.length + 1);
    room.set(bytes);
    room[bytes.length] = 0;
    return [pointer, bytes.length];
  }

  private start(options: object): void {
    this.options = this.own(allocated(library.validoku_options_new()), library.validoku_options_free);
    for (const [key, value] of Object.entries(options)) {
      const name = key.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
      for (const text of value == null ? [] : spell(name, value))
        succeeded(
          library.validoku_options_set(this.options, this.copy(name)[0], this.copy(text)[0], lastError),
        );
    }
    this.report = this.own(
      succeeded(library.validoku_report_new(this.options, lastError)),
      library.validoku_report_free,
    );
    this.batch = this.own(allocated(library.validoku_batch_new()), library.validoku_batch_free);
  }

  openFile(content: string | Uint8Array): void {
    const reader = library.validoku_reader_open_memory(...this.copy(content), this.options, lastError);
    this.reader = this.own(succeeded(reader), library.validoku_reader_close);
  }

  /** One record, with a board under each name. A lone board has the name "". */
  openRecord(boards: Record<string, unknown>): void {
    const record = this.own(allocated(library.record_new()), library.free);
    for (const [name, board] of Object.entries(boards)) {
      const isList = typeof board === "object" && board !== null;
      const text = isList
        ? JSON.stringify(plain("", board), plain)
        : typeof board === "string"
          ? board
          : `<${String(board)}>`;
      library.record_add(record, this.options, name ? this.copy(name)[0] : 0, ...this.copy(text), isList);
    }
    this.reader = this.own(
      succeeded(library.record_open(record, this.options)),
      library.validoku_reader_close,
    );
  }

  /** Reads, searches and counts the next batch, and gives a byte for each board that is 0 if it passed. */
  next(): Uint8Array | null {
    if (!library.validoku_reader_next(this.reader, this.batch)) return null;
    while (library.validoku_batch_search(this.batch, 0, 0));
    const failures = library.validoku_batch_failures(this.batch, scratch);
    const judged = new Uint32Array(bytesAt(scratch, 4).slice().buffer)[0];
    const copy = bytesAt(failures, judged).slice();
    allocated(library.validoku_report_count(this.report, this.batch, -1));
    return copy;
  }

  /** What ends the reading after this batch. */
  error(): ValidokuError | null {
    const pointer = library.validoku_batch_error(this.batch);
    return pointer ? errorAt(pointer) : null;
  }

  warning(): string | null {
    const pointer = library.validoku_batch_warning(this.batch);
    return pointer ? errorAt(pointer).message : null;
  }

  progress(): number {
    return Math.max(0, library.validoku_reader_progress(this.reader));
  }

  finding(position: number): Report {
    return JSON.parse(stringAt(library.validoku_report_finding(this.report, this.batch, position))) as Report;
  }

  summary(isComplete: boolean): Summary {
    return JSON.parse(stringAt(library.validoku_report_summary(this.report, isComplete ? 0 : 1))) as Summary;
  }

  candidates(row: number, column: number): number[] {
    return Array.from(bytesAt(scratch, library.board_candidates(this.batch, 0, row - 1, column - 1)));
  }

  rules(position: number, { size, rules: names = [] }: Report): Rules | null {
    if (!size) return null;
    const kinds = library.board_unit_kinds(this.batch, position);
    const height = library.board_regions(this.batch, position);
    const others = MOVE_VARIANTS.filter((name) => names.includes(name));
    const units = Object.entries(VARIANT_OF_UNIT).flatMap(([unit, name]) =>
      kinds & (1 << Number(unit)) ? [name] : [],
    );
    const hasRegions = Boolean(kinds & (1 << REGION_UNIT));
    // The diagonals have a name each.
    const told = others.length + units.length + Number(units.includes("diagonal")) + Number(hasRegions);
    if (
      names.length &&
      (names.length !== told || names.includes("diagonal+") !== names.includes("diagonal-"))
    )
      return null;
    const variant = [...units, ...others];
    if (hasRegions) return { variant, regions: Array.from(bytesAt(scratch, size * size)) };
    return { variant, box: height ? `${height}x${size / height}` : "none" };
  }
}
