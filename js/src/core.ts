/** The calls for one board in a list or on one line. It has no readers, so it is a small download. */
import { callsOf } from "./calls.js";
import { symbols, text } from "./core-wasm.js";
import { Native } from "./native.js";

export { ValidokuError } from "./error.js";
export type * from "./types.js";

export const { check, isValid, countSolutions, candidates, allCandidates, grade } = callsOf(
  new Native(symbols, text),
);
