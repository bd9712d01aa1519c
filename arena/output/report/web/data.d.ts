// The data that arena/output/report/*.cpp writes into the page. An entrant is known by its row in `entrants`.

interface PageData {
  anonymous: boolean;
  run: Run | null;
  grades: Grades | null;
}

interface Run {
  game: string;
  rules: Record<string, unknown>;
  entrantCount: number;
  gameCount: string;
  gamesPerPairing: number;
  gauntlet: boolean;
  moveLimit: number; // all times are in nanoseconds
  caveats: string[];
  entrants: Entrant[];
  spread: Spread | null;
  faults: Fault[];
  faultsLeftOut: number;
  grid?: Grid;
  book?: Book;
  whyNoGames?: string;
  // An anonymous page has none of these.
  title?: string;
  seed?: string;
  folder?: string; // quoted for a shell
}

interface Tally {
  wins: number;
  losses: number;
  ties: number;
}

interface Entrant extends Tally {
  id?: number;
  name: string;
  author?: string;
  rank: number; // in a gauntlet, among the challengers or among the others
  faults: number;
  rating?: [elo: number, low: number, high: number];
  times?: { calls: number; mean: number; slowest: number };
  challenger?: boolean;
  plan?: number[];
  meanAnswer?: number[];
}

interface Spread {
  entrants: number;
  places: { mean: number; quantiles: number[] }[]; // at 5, 25, 50, 75 and 95%
}

interface Fault {
  row: number;
  kind: string;
  games: number;
  cause: string;
  call?: string;
  output?: string;
  gameId?: string;
  command?: string; // empty if it is too long to show
  example?: { rows: number[]; index: number; story: number };
}

// A result is 0 or 1 for the side that won, 2 for a tie, and 3 if both lost.
interface Grid {
  members: number[];
  duels: string; // for each member and each before it: the result of two plans, or a dot
  setups: string[];
  pairings: StoredPairing[];
}

type StoredPairing = [
  first: number,
  second: number,
  firstWins: number,
  secondWins: number,
  ties: number,
  results: string, // a digit a game, plus 4 if a fault decided it
  stories: number[], // a game's index, then its story, and so on
];

interface Book {
  openings: Opening[];
  steps: Step[];
  stories: string[]; // the opening, the result, then the steps; as text, which loads faster than lists
}

interface Opening {
  text: string; // U+E000 and U+E001 stand for the names of the sides
  setup?: unknown; // with the fields that the game describes
}

interface Step {
  text: string;
  side?: number;
  mistake?: string;
  fault?: boolean;
  output?: string;
  answer?: unknown; // the legal answer that the step tells of, in the game's own type
  board?: string[]; // after the step: rows from the top, a character a cell
}

interface Grades {
  game: string;
  title: string;
  statuses: Record<string, number>;
  late: number;
  scores: number[]; // rising
  maxScore: number;
  tests: { name: string; hidden: boolean; passed: number; taken: number }[];
  desk?: Desk; // an anonymous page has none
}

interface Desk {
  students: Student[];
  similarity: Similarity | null;
}

interface Student {
  id: string;
  name: string;
  group: string;
  status: string;
  reason: string;
  late: boolean;
  score: number | null;
  earned: number | null;
  attention: string[];
  notes: string[];
  adjustments: { points: number; reason: string }[];
  tests: { name: string; score: number | null; maxScore: number; hidden: boolean; output: string }[];
  feedback: string;
  files: SourceFile[];
}

interface SourceFile {
  name: string;
  text: string;
}

interface Similarity {
  count: number; // in similarity.csv
  pairs: { similarity: number; shared: number; sides: { work: string; lines: number[][] }[] }[];
  works: Record<string, { id: string; name: string; files: SourceFile[] }>;
}

// The rest is made by the page's own script.

interface Story {
  opening: Opening;
  steps: Step[];
  result: number;
}

interface Meeting {
  rows: number[]; // by side
  tallies: Tally[];
  results: string;
  story(index: number): Story | undefined;
}

interface Scene {
  rules: Run['rules'];
  names: string[];
  story: Story;
}

interface Picture {
  // The game after its first `shown` steps, which count on into the epilogue.
  draw(scene: Scene, shown: number): HTMLElement | undefined;
  // Steps after the last answer, for what the answers lead to.
  epilogue?(scene: Scene): Step[];
  // Words for the chart of how the field spread its numbers.
  spread?: { heading: string; label(rules: Run['rules'], place: number): string };
}
