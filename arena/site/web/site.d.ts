// What the server's API gives. Times are in seconds since 1970.

interface Assignment {
  title: string;
  description: string;
  game: string;
  languages: string;
  entry: string;
  late_work: string;
  points: string[][];
  limits: string[][];
  files: [name: string, what: string][];
  size_limit: number;
  has_ladder: boolean;
}

interface Upload {
  id: number;
  version: number;
  name: string;
  time: number;
  by: string;
  counts: boolean;
  late: boolean;
  plays: boolean;
  status: 'queued' | 'running' | 'done';
  score: number | null;
  max_score: number | null;
  works?: boolean; // once it has been checked
  ahead?: number;
  is_delayed?: boolean;
  replaced_by?: number;
}

interface UploadResults extends Upload {
  tests: { name: string; score: number | null; max_score: number; passed: boolean; output: string }[];
  games?: number[]; // the places of the tests that have one
  reason?: string;
  notes?: string[];
  advice?: string;
}

interface Person {
  id: string;
  name: string;
  role: 'student' | 'staff';
  group: string;
  teammates: string[];
  due: number | null;
  has_extension: boolean;
  uploads: Upload[];
  challenges: { id: number; against: string; outcome: string; has_page: boolean }[];
}

interface Me extends Person {
  now: number;
}

interface LadderRow extends Tally {
  rank: number | null;
  name: string;
  rating?: number | null;
  points?: number | null;
}

interface Ladder {
  edition: number;
  is_playing: boolean;
  you: string | null;
  standings: LadderRow[];
}

interface Classmate {
  id: string;
  name: string;
  group: string;
  public_name: string;
  is_adjusted: boolean;
  last: Upload | null;
}

interface WholeClass {
  students: Classmate[];
  staff: { id: string; name: string }[];
  queue: { length: number; jobs: { kind: string; for: string; is_running: boolean; problem: string }[] };
  desk_time: number | null;
  desk_problem: string;
}

type Decision = Partial<Record<'extension' | 'late_by' | 'upload' | 'score' | 'reason' | 'comment' | 'withdrawn', string>> & {
  points?: Record<string, string>;
};

interface StudentRecord extends Person {
  decision: Decision;
  stamp: string; // changes with their team's uploads and decisions
  manual_tests: [name: string, points: number][];
}
