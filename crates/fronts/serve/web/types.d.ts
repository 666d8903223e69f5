// What the server answers, as src/desk.rs, src/calls.rs and src/intake.rs write it.

import type { Report } from "../../../output/report/web/types.js";

export interface State {
  runs: [name: string, seconds: number][];
  file: number | null;
  /** The size of the largest file that can be sent. */
  mostBytes: number;
  run: Run | null;
}

export interface Run {
  report: Report;
  /** The run's name in requests. */
  folder: string;
  /** Changes with every edit. */
  revision: string;
  steps: { words: string; wave: boolean; agreement: [coded: number, agreement: number] | null }[];
  redo: string | null;
  agreement: { topic: number; coded: number; agreement: number }[];
  coded: number;
}

/** The run that a request is about, and the revision that its choices were made on. */
export interface Basis {
  run: string | null;
  revision: string | null;
}

export interface Choices {
  text?: string[];
  stack?: boolean;
  sheet?: string;
  encoding?: string;
  header_row?: number;
  date?: string | null;
  date_format?: string;
  groups?: string[];
  rating?: string | null;
  ignore?: string[];
  coded?: string;
  unit?: string;
  k?: number;
}

export interface Look {
  name: string;
  problem: string | null;
  columns: [name: string, question: string | null][];
  rows: string[][];
  notes: string[];
  guesses: Choices;
}

export type Proposal = { request: Record<string, unknown> } | { codes: number } | { frame: number };

export interface Moves {
  rows: number;
  distinct: number;
  topics: [name: string, before: number | null, after: number | null][];
  texts: { row: number; text: string; lost: string[]; gained: string[] }[];
}
