// The page's data, as src/data.rs, src/figures.rs, src/shares.rs and src/text.rs write and document it.

/** Praise, complaint or neither. */
export type Tone = 0 | 1 | 2;

export interface Report {
  title: string;
  totals: {
    texts: number;
    respondents: number;
    without_topic: number;
    distinct: number;
    blank: number;
    outliers: number;
    unreadable: number;
  };
  clauses: boolean;
  coding: { codes: number[]; closed: boolean; has_noise: boolean };
  topics: Topic[];
  statements?: Statement[];
  themes: Theme[];
  tree: { kept: number; joined: number; cost: number }[];
  findings: Finding[];
  caveats: string[];
  rating: {
    column: string;
    rated: number;
    mean: number;
    scale: [number, number];
    r2: number | null;
    nps: number | null;
    commenters: { rated: number; mean: number | null; others_mean: number } | null;
  } | null;
  outcome: Outcome | null;
  check: { rows: number; sentences: string[]; not_coded: Checked | null };
  weights: { column: string; all: Base; tones: number[][]; breakdowns: Base[][]; commented: number } | null;
  changes: Changes | null;
  dots: [
    x: number,
    y: number,
    topic: number | null,
    copies: number,
    place: [row: number, mention: number] | null,
  ][];
  texts: Text[];
  breakdowns: Breakdown[];
  tallies: Tally[];
  slices: Slice[];
  warnings: string[];
  notes: string[];
  facts: [name: string, value: string][];
  commands: string[];
  /** Only the copy for sharing has this. Its data is that of the crate whyclust-share. */
  redacted?: boolean;
}

export interface Outcome {
  name: string;
  known: number;
  share: number;
  commented: number;
  commenters_share: number | null;
  r2: number | null;
  by_tone: boolean;
}

export interface Checked {
  rows: number;
  share: number;
  low: number;
  high: number;
  weak?: "share" | "rule" | null;
}

export interface Base {
  weight: number;
  effective: number;
  shares: number[];
}

/** The copy for sharing has no cost or gain that rests on few people. */
export interface Effect {
  mean: number | null;
  cost: Interval | null;
  each: Interval | null;
  gain: Interval | null;
}

export type Tally = [
  respondents: number,
  ratings: number,
  bins: number[],
  marks: number[],
  boxes?: AnswerBox[] | null,
  weight?: number,
  squaredWeights?: number,
];

export interface AnswerBox {
  bins: number[];
  text: number;
  scores: [position: number, tone: number][];
}

export type Author = "texts" | "model" | "user";

export type Interval = [value: number, low: number, high: number];

export interface Topic {
  id: number;
  name: string;
  description: string;
  /** Who wrote its name, and who its description. */
  author: Author;
  described_by?: Author;
  /** Whether the user has made, named or accepted it. */
  chosen?: boolean;
  general: boolean;
  story: boolean;
  size?: number;
  mentioned: number;
  tone: [number, number, number] | null;
  checked: Checked | null;
  rating: Effect | null;
  outcome: Effect | null;
  stability: number | null;
  words: Word[];
  keywords: Word[];
  quotes: Quote[];
  examples: number[];
  borderline: number[];
  nearest: { topic: number; cosine: number; words: Word[] } | null;
  together: [topic: number, rows: number, lift: number][];
  subtopics: [keywords: string[], share: number][];
}

export interface Statement {
  id: number;
  topic: number;
  text: string;
  tone: Tone | null;
  texts: number;
}

export interface Theme {
  name: string;
  topics: number[];
  checked: Checked | null;
}

export interface Word {
  word: string;
  score: number;
}

export interface Quote {
  row: number;
  start: number;
  text: string;
  tone: Tone | null;
}

export type Among = [column: number, first: number, last: number];

export interface Finding {
  kind: "overall" | "spike" | "size" | "rating" | "outcome" | "trend" | "statement" | "group";
  statement?: number;
  text: string;
  topic: number | null;
  tone: Tone | null;
  among: Among | null;
  days: [first: number, last: number] | null;
  account: Account | null;
  quote: Quote | null;
}

export interface Account {
  change: number;
  parts: [topic: number, points: number][];
  rest: number;
}

export type Mark = [topic: number, first: number, last: number, higher: boolean, tone: Tone | null];

export interface Slice {
  bins: Among[];
  findings: Finding[];
  caveats: string[];
  marks: Mark[][];
  rating: Report["rating"];
  outcome: Outcome | null;
  ratings: (Effect | null)[];
  outcomes: (Effect | null)[];
  shifts: Changes["topics"] | null;
}

export type Shift = [before: number, after: number, significant: boolean];

export interface Changes {
  source: string;
  respondents: [before: number, after: number];
  topics: [share: Shift, complaints: Shift | null][];
  statements?: [id: number, share: Shift][];
  subjects: Subject[];
}

export interface Subject {
  name: string;
  rows: number;
  quotes: Quote[];
}

export type Parts = [parts: number[], total: number | null, decimals: number];

export interface Mention {
  topic: number | null;
  nearest?: number;
  must?: string;
  rival: number | null;
  spans: number[];
  parts: Parts;
  tone?: [Tone, Parts];
  later?: number;
  moved?: true;
}

export interface Text {
  row: number;
  copies: number;
  others?: number[];
  bins?: [rows: number, first: number, bins: number[], day: number | null][];
  text: string;
  cut?: true;
  topics: [topic: number, tone: Tone | null][];
  mentions: Mention[];
  statements?: [id: number, start: number, end: number][];
  lead?: number;
  kinds?: string[];
  ignored?: [start: number, end: number][];
  sentences?: [start: number, end: number, topic: number][];
  uses?: [topic: number, word: number, start: number, end: number, weight: number][];
}

interface Counts {
  column: string;
  names: string[];
  regular: number;
  sizes: number[];
  counts: number[][];
  differences: Mark[];
  by_result: boolean;
}

export type Dates = Counts & { role: "date"; unit: "day" | "week" | "month" | "quarter" | "year" };
export type Groups = Counts & { role: "group" | "rating" | "wave" };
export type Labels = Counts & {
  role: "label";
  matching: (number | null)[];
  scores: { accuracy: number; f1: number; nmi: number; ami: number; ari: number };
};
export type Outcomes = Counts & { role: "outcome"; outcomes: (boolean | null)[] };
export type Breakdown = Dates | Groups | Labels | Outcomes;

// A search, as crates/output/run/src/report/search.rs documents it.

export interface Query {
  terms?: string[];
  meaning?: string;
  good?: number;
  topic?: number;
  statement?: number;
  also?: number;
  versus?: number;
  word?: number;
  tone?: number;
  only?: string;
  bins?: Among[];
  days?: [first: number, last: number];
  offset?: number;
  limit?: number;
}

export interface Found {
  texts: Text[];
  distinct: number;
  rows: number;
  topics: Record<number, number>;
  kinds: Record<string, number>;
  statements: Record<number, number>;
  good: number[];
  lit: number[];
}

// The script's own shapes.

/** Where the reader is: the fields after the `#` of the address. */
export type Route = Record<string, string | undefined>;
export type Link = Record<string, string | number | undefined>;
export type Child = Node | string | false | null | undefined | Child[];
export type Span = { start: number; end: number };

/** The counts of the respondents with a text that the filters leave. A topic's are under its id, and those with none under null. */
export interface Figures {
  respondents: number;
  /** Those of them who have the tone that is filtered to, on any topic. */
  listed: number;
  /** The sum of their weights, and their effective sample size. */
  weight: number;
  effective: number;
  rating: Mean;
  outcome: Mean;
  topics: Map<number | null, TopicFigures>;
  breakdowns: { sizes: number[]; listed: number[]; counts: number[][]; bases: Base[] }[];
}

/** What topics are set against. */
export type Measure = "rating" | "outcome";

/** The weighted mean of a measure, and the respondents who have one. That of an outcome is a share. */
export interface Mean {
  mean: number | null;
  known: number;
}

export interface TopicFigures {
  mentioned: number;
  /** Their weighted share, as the model reads the texts. */
  share: number;
  tone: number[] | null;
  /** The weighted share of each tone among them. */
  toneShares: number[] | null;
  rating: TopicMean;
  outcome: TopicMean;
}

export interface TopicMean {
  mean: number | null;
  /** Of all who have the measure, the weighted share who mention the topic in each tone. Only `count` gives these. */
  byTone: number[];
}

/** What a saved chart or table says of itself. */
export interface Caption {
  title?: string;
  hint?: Child;
  key?: Child;
  /** What it is of, if it does not follow the filters. */
  base?: string;
  /** What picks a table's lines, besides the filters. */
  conditions?: string[];
}

/** What the map brings forward. */
export interface Focus {
  lit?: (dot: Dot) => boolean;
  ringed?: number;
  topics?: (number | null | undefined)[];
}

/** A screen. One with a focus has the map beside it. */
export interface View {
  content: Child;
  focus?: Focus;
}

export interface Tab {
  key: string;
  name: Child;
  draw: (route: Route) => View | Promise<View>;
  /** What it adds to a printout of the first screen. */
  print?: () => Child;
  /** Whether the filters mean nothing to it. */
  isUnfiltered?: boolean;
}

export interface Dot {
  x: number;
  y: number;
  topic: number | null;
  copies: number;
  row?: number;
  mention?: number;
}

/** Where the texts come from, and what can be done with them. */
export interface Host {
  /** Whether it has every text, and can search them by meaning. */
  isWhole: boolean;
  find(query: Query): Promise<Found>;
  texts(rows: number[]): Promise<Text[]>;
  /** What holds of the rows in some bins, if that can be tested. */
  slice(bins: Among[]): Promise<Slice | undefined>;
  tabs(): Tab[];
  /** How to have the shares checked. */
  howToCheck(): Child;
  groupTools(groups: Groups): Child;
  frameTools(): Child;
  topicTools(topic: Topic): Child;
  mentionTools(text: Text, mention: number): Child;
  listTools(route: Route, found: Found): Child;
  textTools(text: Text): Child;
  statementTools(statement: Statement): Child;
  subjectTools(subject: number): Child;
}

declare global {
  const d3: typeof import("d3-selection") & typeof import("d3-zoom");
}
