/** Drives the library's readers and reports, and frees what they take. */
import type { Reader } from "./calls.js";
import { ValidokuError } from "./error.js";
import { allocated, type Library, Native, type Pointer, toJson, type Truth } from "./native.js";
import { puzzleOf, type Rule } from "./rules.js";
import type { Report, Rules, Summary, Variant } from "./types.js";
import { symbols, text as spelt } from "./wasm.js";

/** As in Library, for the whole module. */
interface Readers extends Library {
  validoku_reader_open_memory(bytes: Pointer, length: number, options: Pointer, error: Pointer): Pointer;
  validoku_reader_close(reader: Pointer): void;
  validoku_reader_next(reader: Pointer, batch: Pointer): Truth;
  validoku_reader_progress(reader: Pointer): number;
  validoku_batch_new(): Pointer;
  validoku_batch_free(batch: Pointer): void;
  validoku_batch_search(batch: Pointer, shouldStop: 0, context: 0): number;
  validoku_batch_failures(batch: Pointer, judged: Pointer): Pointer;
  validoku_batch_board(batch: Pointer, position: number): Pointer;
  validoku_batch_symbol(batch: Pointer, position: number, value: number): Pointer;
  validoku_batch_error(batch: Pointer): Pointer;
  validoku_batch_warning(batch: Pointer): Pointer;
  validoku_report_new(options: Pointer, error: Pointer): Pointer;
  validoku_report_free(report: Pointer): void;
  validoku_report_count(report: Pointer, batch: Pointer, boards: number): Truth;
  validoku_report_finding(report: Pointer, batch: Pointer, position: number): Pointer;
  validoku_report_summary(report: Pointer, ending: number): Pointer;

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
  board_regions(board: Pointer): number;
  board_unit_kinds(board: Pointer): number;
  board_rule(board: Pointer, index: number): Pointer;
}

export const native = new Native<Readers>(symbols, spelt);
const { library, lastError, scratch } = native;

const VARIANT_OF_UNIT: Record<number, Variant> = { 3: "diagonal", 4: "windoku", 5: "disjoint" };
const REGION_UNIT = 6;
const MOVE_VARIANTS = ["antiknight", "antiking", "nonconsecutive"] as const;

function rulesBeyondUnits(board: Pointer): Rule[] {
  const rules: Rule[] = [];
  for (let name; (name = library.board_rule(board, rules.length));) {
    const numbers = (start: number, count: number) =>
      Array.from(new Uint16Array(native.bytesAt(scratch + 2 * start, 2 * count).slice().buffer));
    const [cells = 0, values = 0] = numbers(0, 2);
    rules.push({ name: native.stringAt(name), cells: numbers(2, cells), values: numbers(2 + cells, values) });
  }
  return rules;
}

export class Reading {
  private readonly cleanUps: (() => void)[] = [];
  private report = 0;
  private reader = 0;
  private batch = 0;

  private constructor(private readonly options: Pointer) {}

  static using<T>(given: object, work: (reading: Reading) => T): T {
    return native.withOptions({ ...given, format: "jsonl" }, (options) => {
      const reading = new Reading(options);
      try {
        reading.start();
        return work(reading);
      } finally {
        for (const cleanUp of reading.cleanUps.reverse()) cleanUp();
      }
    });
  }

  private own(pointer: Pointer, free: (pointer: Pointer) => void): Pointer {
    this.cleanUps.push(() => {
      free(pointer);
    });
    return pointer;
  }

  private copy(content: string | Uint8Array): [Pointer, number] {
    const [pointer, length] = native.copy(content);
    return [this.own(pointer, library.free), length];
  }

  private start(): void {
    this.report = this.own(
      native.succeeded(library.validoku_report_new(this.options, lastError)),
      library.validoku_report_free,
    );
    this.batch = this.own(allocated(library.validoku_batch_new()), library.validoku_batch_free);
  }

  openFile(content: string | Uint8Array): void {
    const reader = library.validoku_reader_open_memory(...this.copy(content), this.options, lastError);
    this.reader = this.own(native.succeeded(reader), library.validoku_reader_close);
  }

  /** One record, with a board under each name. A lone board has the name "". */
  openRecord(boards: Record<string, unknown>): void {
    const record = this.own(allocated(library.record_new()), library.free);
    for (const [name, board] of Object.entries(boards)) {
      const isList = typeof board === "object" && board !== null;
      const text = isList ? toJson(board) : typeof board === "string" ? board : `<${String(board)}>`;
      library.record_add(record, this.options, name ? this.copy(name)[0] : 0, ...this.copy(text), isList);
    }
    this.reader = this.own(
      native.succeeded(library.record_open(record, this.options)),
      library.validoku_reader_close,
    );
  }

  /** Reads, searches and counts the next batch, and gives a byte for each board that is 0 if it passed. */
  next(): Uint8Array | null {
    if (!library.validoku_reader_next(this.reader, this.batch)) return null;
    while (library.validoku_batch_search(this.batch, 0, 0));
    const failures = library.validoku_batch_failures(this.batch, scratch);
    const judged = new Uint32Array(native.bytesAt(scratch, 4).slice().buffer)[0];
    const copy = native.bytesAt(failures, judged ?? 0).slice();
    allocated(library.validoku_report_count(this.report, this.batch, -1));
    return copy;
  }

  /** What ends the reading after this batch. */
  error(): ValidokuError | null {
    const pointer = library.validoku_batch_error(this.batch);
    return pointer ? native.errorAt(pointer) : null;
  }

  warning(): string | null {
    const pointer = library.validoku_batch_warning(this.batch);
    return pointer ? native.errorAt(pointer).message : null;
  }

  progress(): number {
    return Math.max(0, library.validoku_reader_progress(this.reader));
  }

  finding(position: number): Report {
    return JSON.parse(
      native.stringAt(library.validoku_report_finding(this.report, this.batch, position)),
    ) as Report;
  }

  summary(isComplete: boolean): Summary {
    return JSON.parse(
      native.stringAt(library.validoku_report_summary(this.report, isComplete ? 0 : 1)),
    ) as Summary;
  }

  board(position: number): Pointer {
    return library.validoku_batch_board(this.batch, position);
  }

  symbols(position: number, { size }: Report): string[] {
    return Array.from({ length: size ?? 0 }, (_, i) =>
      native.stringAt(library.validoku_batch_symbol(this.batch, position, i + 1)),
    );
  }

  rules(position: number, { size, rules: names = [] }: Report): Rules | null {
    if (!size) return null;
    const board = this.board(position);
    const extra = rulesBeyondUnits(board);
    const kinds = library.board_unit_kinds(board);
    const height = library.board_regions(board);
    const diagonals = names.filter((name) => name.startsWith("diagonal"));
    const units = Object.entries(VARIANT_OF_UNIT).flatMap(([unit, name]) =>
      kinds & (1 << Number(unit)) && (name !== "diagonal" || diagonals.length !== 1) ? [name] : [],
    );
    const variant: string[] = [...units, ...MOVE_VARIANTS.filter((name) => names.includes(name))];
    const own = extra.filter(({ name }) => !variant.includes(name));
    if (diagonals.length === 1) own.push({ name: diagonals.join(), cells: [], values: [] });
    return {
      variant: variant as Variant[],
      ...(kinds & (1 << REGION_UNIT)
        ? { regions: native.numbersAt(scratch, size * size) }
        : { box: height ? `${height}x${size / height}` : "none" }),
      ...(own.length > 0 && { rules: puzzleOf(own, size) }),
    };
  }
}

export const readAlone: Reader = (boards, options, take) =>
  Reading.using({ ...options, alone: true, all: true }, (reading) => {
    reading.openRecord(boards);
    if (!reading.next()?.length) throw reading.error() ?? new ValidokuError("no boards");
    return take(reading.finding(0), reading.board(0));
  });
