/** The work that may take long: searches, and whole files. */
import { type GradeReport, type Report, ValidokuError } from "validoku";
import { type Board, optionsOf, spelt } from "./board";
import { messageOf } from "./dom";
import { check, grade } from "./library";
import { scan, type Scan, type ScanRequest } from "./scan";

export interface Requests {
  search: { board: Board };
  play: { board: Board; findsMistakes: boolean };
  scan: ScanRequest;
}

export interface Replies {
  search: Report;
  play: GradeReport;
  scan: Scan;
}

export interface Reply<Content> {
  content?: Content;
  isLast: boolean;
  error?: string;
  /** The one that the error advises. */
  option?: string | null;
}

function search(request: Requests["search" | "play"]): Replies["search" | "play"] {
  const { board } = request;
  const [options, puzzle] = [optionsOf(board), spelt(board, board.clues ?? board.cells)];
  return "findsMistakes" in request
    ? grade(puzzle, spelt(board, board.cells), { ...options, mistakes: request.findsMistakes })
    : check(puzzle, { ...options, require: "unique", explain: !board.clues });
}

onmessage = async ({ data }: MessageEvent<Requests[keyof Requests]>) => {
  const reply: Reply<Replies[keyof Replies]> = { isLast: true };
  try {
    if ("board" in data) reply.content = search(data);
    else await scan(data, (reply.content = { share: 0, findings: [] }));
  } catch (error) {
    const place = error instanceof ValidokuError && error.line ? `line ${error.line}: ` : "";
    if (error instanceof ValidokuError) reply.option = error.option;
    reply.error = place + messageOf(error);
  }
  postMessage(reply);
};
