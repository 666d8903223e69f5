// What the server answers, as src/desk.rs, src/calls.rs, src/look.rs and src/intake.rs write it.

import type { Checked, Report } from "../../../output/report/web/types.js";

export interface State {
  runs: [name: string, seconds: number][];
  file: number | null;
  /** The size of the largest file that can be sent. */
  mostBytes: number;
  /** The language model that the workbench was started with. */
  llm: { model: string; address: string } | null;
  run: Run | null;
}

export interface Run {
  report: Report;
  /** The run's name in requests. */
  folder: string;
  /** Changes with every edit. */
  revision: string;
  steps: {
    words: string;
    wave: { onlyUpdates: boolean } | null;
    agreement: [coded: number, agreement: number] | null;
    /** The topics that it merged, of which the first stayed. */
    merged: number[];
    /** Whether it changed the topics themselves. */
    isOfFrame: boolean;
  }[];
  redo: string | null;
  agreement: { topic: number; coded: number; agreement: number }[];
  /** There is none until rows have been drawn. */
  check: {
    drawn: number;
    /** The rows that are still to be coded, in their order. */
    waiting: number[];
    progress: string | null;
    speaksFor: number;
    toTopUp: number;
    later: number;
    margin: number;
    topics: [topic: number, checked: Checked & { precision: number; recall: number }][];
  } | null;
  coded: number;
  modelLabelled: number;
  /** The texts whose corrections no lesson has taken in. */
  untaught: number;
}

/** The run that a request is about, and the revision that its choices were made on. */
export interface Basis {
  run: string | null;
  revision: string | null;
  /** Whether any lesson outdates it, even one that this tab was saving meanwhile. */
  isStrict?: boolean;
}

export interface Choices {
  text?: string[];
  stack?: boolean;
  mask?: boolean;
  sheet?: string;
  encoding?: string;
  header_row?: number;
  date?: string | null;
  date_format?: string;
  groups?: string[];
  rating?: string | null;
  scale?: string;
  weight?: string;
  no_weight?: boolean;
  outcome?: string;
  outcome_values?: string[];
  id?: string;
  label?: string;
  /** The run's columns that a wave lacks. */
  blank?: string[];
  /** The column that the user has picked for each of a wave's `parts`, by its place there. The server gets them by part. */
  picks?: Record<number, string>;
  ignore?: string[];
  coded?: string;
  /** Known topics, one a line. */
  frame?: string;
  closed?: boolean;
  unit?: string;
  question?: string;
  /** Between commas. */
  ignore_words?: string;
  k?: number;
}

export interface Look {
  name: string;
  problem: string | null;
  columns: [name: string, question: string | null][];
  rows: string[][];
  notes: string[];
  guesses: Choices;
  /** Those in the first rows, of each column that has few. */
  values?: Record<string, string[]>;
}

export interface WaveLook extends Look {
  /** The columns that the run counts its topics by. */
  parts: [part: string, column: string][];
  /** There is none if the wave is refused. */
  summary: WaveSummary | null;
  doubts: string[];
}

export interface WaveSummary {
  columns: { run: string; wave: string | null; part: string | null }[];
  new_columns: string[];
  scale: { wave: number[]; run: number[]; mean_before: number | null; mean: number | null } | null;
  dates_before: string[] | null;
  dates: string[] | null;
  new: number;
  updated: number;
  left_out: number;
}

export type Proposal = { request: string | Record<string, unknown> } | { codes: number } | { frame: number };

export interface Moves {
  rows: number;
  distinct: number;
  topics: [name: string, before: number | null, after: number | null][];
  texts: { row: number; text: string; lost: string[]; gained: string[] }[];
}
