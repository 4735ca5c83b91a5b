// Made from src/options/table.h by scripts/option_types.py.
import type { Board } from "./types.js";

type OneOrMore<T> = T | readonly T[];

export interface BoardOptions {
  /** the side, 1 to 255 (default: inferred) */
  size?: number | "any";
  /** box height by width (default: the squarest shape) */
  box?: readonly [number, number] | string;
  /** the symbols for 1 to N, in order */
  alphabet?: string;
  /** the marks for a blank (default: . 0 _ * - and more) */
  blank?: string;
  /** stored numbers are the value plus K */
  offset?: number;
  /** add a rule, such as diagonal or antiknight */
  variant?: OneOrMore<"diagonal" | "windoku" | "disjoint" | "antiknight" | "antiking" | "nonconsecutive">;
  /** apply the rules of an f-puzzles file or link */
  rules?: Board;
  /** check an f-puzzle though it has drawings */
  ignoreMarks?: boolean;
  /** a map of jigsaw regions, in place of boxes */
  regions?: Board;
}

export interface SearchOptions extends BoardOptions {
  /** be solved, solvable or unique as well */
  require?: "solved" | "solvable" | "unique";
  /** search a board for at most N steps */
  budget?: number;
}

export interface CheckOptions extends SearchOptions {
  /** count solutions up to N */
  maxSolutions?: number;
  /** find the clues that leave no solution */
  explain?: boolean;
}

export interface GradeOptions extends SearchOptions {
  /** only the last closed <NAME> element counts */
  answerTag?: string;
  /** an offset for the answers alone */
  answerOffset?: number;
  /** find the entries that no solution has */
  mistakes?: boolean;
}

export interface ReadOptions extends CheckOptions {
  /** read as text, csv, json, xml or npy */
  inputFormat?: "text" | "csv" | "json" | "xml" | "npy";
  /** read only this column or key */
  field?: OneOrMore<string | number>;
  /** the key with the value, where cells are objects */
  valueKey?: string;
  /** the first row and column, in a list of clues */
  countFrom?: 0 | 1;
  /** make each skipped line an error */
  strict?: boolean;
  /** the column or key with the map of each record */
  regionsField?: string | number;
  /** check records with other rules under the plain ones */
  ignoreRules?: boolean;
  /** fail exact or equivalent repeats */
  distinct?: "exact" | "equivalent";
  /** copy a field, such as an id, into the report */
  keep?: OneOrMore<string | number>;
}
