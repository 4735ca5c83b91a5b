/** The package's calls, with options named in messages as the page labels them. */
import * as validoku from "validoku";

const inWords = <Options>(options: Options) => ({ spelling: "words", ...options });

export const check: typeof validoku.check = (board, options) => validoku.check(board, inWords(options));
export const grade: typeof validoku.grade = (puzzle, answer, options) =>
  validoku.grade(puzzle, answer, inWords(options));
export const scanFile: typeof validoku.scanFile = (content, options, listener) =>
  validoku.scanFile(content, inWords(options), listener);
