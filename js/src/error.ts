import type { Report } from "./types.js";

/** Input that cannot be read, or an option that cannot be used. */
export class ValidokuError extends Error {
  override name = "ValidokuError";
  /** A stable name for the cause, and the option that the message advises, such as "count-from". */
  code = "bad_input";
  option: string | null = null;
  /** The place in the input, if there is one. */
  line: number | null = null;
  column: number | null = null;
  /** From `checkFile`: the boards before that place. */
  reports: Report[] = [];
}
