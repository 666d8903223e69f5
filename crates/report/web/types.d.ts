// The page's data, as src/data.rs and src/parts.rs write and document it.

export interface Report {
  title: string;
  totals: { texts: number; distinct: number; blank: number; outliers: number; unreadable: number };
  topics: Topic[];
  themes: Theme[];
  tree: { kept: number; joined: number; cost: number }[];
  texts: Text[];
  breakdowns: Breakdown[];
  warnings: string[];
  notes: string[];
  facts: [name: string, value: string][];
  commands: string[];
  redacted: boolean;
}

export interface Topic {
  id: number;
  name: string;
  named_by_user: boolean;
  size: number;
  stability: number | null;
  words: Word[];
  keywords: Word[];
  examples: number[];
  borderline: number[];
  nearest: { topic: number; cosine: number; words: Word[] } | null;
}

export interface Theme {
  name: string;
  topics: number[];
}

export interface Word {
  word: string;
  score: number;
  sources: [text: number, word: number, weight: number][];
}

export interface Text {
  row: number;
  copies: number;
  topic: number | null;
  nearest?: number;
  rival?: number;
  at?: [number, number];
  outlier?: true;
  moved?: true;
  disputed?: true;
  unreadable?: true;
  sentences?: [start: number, end: number, topic: number][];
  bins?: [breakdown: number, bin: number, rows: number][];
  text: string;
  spans: number[];
  scores: number[];
  cut?: [words: number, score: number];
  rest: number;
  margin: number | null;
  decimals: number;
}

interface Counts {
  column: string;
  names: string[];
  counts: number[][];
}

export type Dates = Counts & { role: "date"; unit: "day" | "week" | "month" | "year" };
export type Groups = Counts & { role: "group" };
export type Labels = Counts & {
  role: "label";
  matching: (number | null)[];
  scores: { accuracy: number; f1: number; nmi: number; ami: number; ari: number };
};
export type Breakdown = Dates | Groups | Labels;

// The script's own shapes.

/** Where the reader is: the fields after the `#` of the address. */
export type Route = Record<string, string | undefined>;
export type Link = Record<string, string | number | undefined>;
export type Child = Node | string | false | null | undefined | Child[];

/** What the map brings forward. */
export interface Focus {
  lit?: (text: Text) => boolean;
  ringed?: Text;
  topics?: (number | null | undefined)[];
}

/** A screen. One with a focus has the map beside it. */
export interface View {
  content: Child;
  focus?: Focus;
}

export interface Dot {
  text: Text;
  x: number;
  y: number;
}

declare global {
  const d3: typeof import("d3-selection") & typeof import("d3-zoom");
}
