// The data that arena/output/report/*.cpp writes into the page. An entrant is known by its row in `entrants`.

interface PageData {
  anonymous: boolean;
  run: Run | null;
  grades: Grades | null;
  loneGame?: LoneGame; // in place of all those
}

interface LoneGame extends Pick<Run, 'game' | 'rules' | 'rankBy'> {
  title: string;
  names: string[];
  opening: Opening;
  steps: Step[];
  ending: string;
  sight: string;
}

interface Run {
  game: string;
  rules: Record<string, unknown>;
  entrantCount: number;
  rankedCount: number; // without the benchmarks
  gameCount: string;
  gamesPerPairing: number;
  format: 'round_robin' | 'gauntlet' | 'swiss' | 'knockout' | 'ladder' | 'tables';
  players: number;
  rankBy: 'wins' | 'points';
  rounds: number; // 1 for a ladder, whose rounds tell a reader nothing
  clock: string;
  caveats: string[];
  entrants: Entrant[];
  spread: Spread | null;
  faults: Fault[];
  faultsLeftOut: number;
  grid?: Grid;
  book?: Book;
  whyNoGames?: string;
  bracket?: { number: number; bouts: Bout[] }[]; // the rounds of a Swiss, or the last of a knockout; from 0
  edition?: { number: number; comparedWith: number; time: string }; // of a league
  versions?: { edition: number; problem: string }[]; // on a student's own page, where they are row 0
  title?: string;
  // An anonymous page has none of these.
  seed?: string;
  folder?: string; // quoted for a shell
}

interface Bout {
  rows: number[]; // one for a bye
  halfPoints?: number[];
  playOffs?: number;
  winner?: number;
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
  rank: number | null; // none for a benchmark; in a gauntlet, among the challengers or among the others
  faults: number;
  points?: number[]; // the mean for a game and, if it has one, the ends of its interval
  rating?: [elo: number, low: number, high: number];
  times?: { calls: number; mean: number; slowest: number; limit: number }; // in nanoseconds
  challenger?: boolean;
  plan?: number[];
  meanAnswer?: number[];
  bot?: string; // for commands in the folder of its source, quoted for a shell
  seeding?: number;
  roundsWon?: number;
  byes?: number;
  byePoints?: number;
  tieBreak?: number;
  history?: [edition: number, rank: number, version: number][]; // a benchmark's rank is 0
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
  example?: { rows: number[]; round: number; index: number; story: number; tokens: string[] };
}

// For two who are ranked by wins: 0 or 1 for the side that won, 2 for a tie, and 3 if both lost. Otherwise by side.
type Ending = number | { score: number; faulted: boolean }[];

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
  results: string, // a digit a game, plus 4 if a fault decided it; or with `sides`, endings with a space after each
  stories: number[], // a game's index, then its story, and so on
  round: number, // or the number of a drawn table
  tokens: Record<string, string[] | undefined>, // by game index, then by side
  sides?: SideResult[], // unless they are two who are ranked by wins
];

interface SideResult extends Tally {
  row: number;
  points: number; // the mean for a game
  against: number[]; // by side: 2 for each game in which it scored more, and 1 for each tie
}

interface Book {
  openings: Opening[];
  steps: Step[];
  // As text, which loads faster than lists: the opening, the ending, `cut`, then the steps. A step that took a
  // notable time is followed by a colon and its milliseconds.
  stories: string[];
  sight: string; // how far mistakes were looked for, unless all the way
}

interface Opening {
  text: string; // U+E000 and those after it stand for the names of the sides
  setup?: unknown; // with the fields that the game describes
  axes?: { columns: string[]; rows: string[] }; // where a name is lacking, they count from 1
}

interface Step {
  text: string;
  side?: number;
  mistake?: string;
  fault?: boolean;
  line?: string; // of the source, for a fault
  refused?: string[]; // the texts of an illegal answer
  output?: string;
  time?: number; // in nanoseconds; the page's script takes it from the story
  answer?: unknown; // the legal answer that the step tells of, in the game's own type
  board?: string[]; // after the step: rows from the top, a character a cell, or cells between tabs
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
  causes: string[]; // a heading for each of those, unless an older version graded
  notes: string[];
  adjustments: { kind: string; points: number; reason: string }[];
  tests: { name: string; score: number | null; maxScore: number; hidden: boolean; output: string }[];
  feedback: string;
  files: SourceFile[];
}

interface SourceFile {
  name: string;
  text: string;
  isCut?: boolean; // then the lines that are left out are empty
}

interface Similarity {
  count: number; // in similarity.csv
  pairs: { similarity: number; shared: number; sides: { work: string; lines: number[][] }[] }[];
  works: Record<string, { id: string; name: string; teammates?: string[]; files: SourceFile[] }>;
}

// The rest is made by the page's own script.

interface Story {
  opening: Opening;
  steps: Step[];
  result: Ending;
  cut: number; // a bit for each side whose output is not all there
}

interface ListedGame {
  index: number; // within its pairing
  story?: Story;
  tokens?: string[];
  setup: string;
  result: Ending;
  faulted: boolean;
}

interface Meeting {
  rows: number[]; // by side
  round: number;
  playOff?: number; // from 1, in a knockout
  tallies: (Tally & { points?: number })[]; // none if the page has only an example of its games
  games(): ListedGame[];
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
  // Why the game ended as it did.
  reason?(scene: Scene): string;
  // Words for the chart of how the field spread its numbers.
  spread?: { heading: string; unit?: string; label(rules: Run['rules'], place: number): string };
}
