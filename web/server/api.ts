// The documents of the JSON API, as docs/api.md describes them. The UI imports these types.
import type { Cause, Outcome, RunRecord, ShotResult } from '../../support/runs/record.js';

export type Verdict = 'pending' | 'approved' | 'rejected';

export interface Standing {
  verdict: Verdict;
  reason?: string;
}

/** An orphaned golden is listed as a shot. Approving it deletes it, and rejecting it keeps it. */
export type ListedOutcome = Outcome | 'orphaned';

export interface RunSummary
  extends Pick<RunRecord, 'id' | 'command' | 'startedAt' | 'durationMs' | 'exitStatus' | 'error' | 'commit' | 'shard'> {
  against?: RunRecord['against'];
  renderer?: string;
  isImported: boolean;
  counts: Partial<Record<ListedOutcome, number>>;
  /** The entries that failed, such as visibility checks. */
  failedEntries: number;
}

export interface RunList {
  project: string;
  runs: RunSummary[];
  unreadable: { id: string; error: string }[];
}

export interface ListedShot {
  name: string;
  outcome: ListedOutcome;
  page?: string;
  width?: number;
  /** The image that a decision is about. */
  image?: string;
  /** Absent when it cannot be decided. */
  standing?: Standing;
  /** The first line of why it failed or is unstable. */
  message?: string;
  /** The point of the image that a thumbnail shows. */
  focus?: { x: number; y: number; imageWidth: number; imageHeight: number };
}

export type GroupCause = Omit<Cause, 'boxes' | 'pixels'>;

/** Each shot is in one group. Changed shots share a group when exactly the same edits explain them. */
export interface Group {
  id: string;
  outcome: ListedOutcome;
  title: string;
  causes: GroupCause[];
  shots: ListedShot[];
}

/** One result of a feature other than goldens, such as a failed visibility check. */
export interface Entry<Data = unknown> {
  name: string;
  summary: string;
  failed: boolean;
  /** Every image that its view shows. The saved report embeds these and no others. */
  images: string[];
  data: Data;
}

export interface EntryList {
  kind: string;
  title: string;
  entries: Entry[];
}

export interface RunView extends RunSummary {
  project: string;
  notices: string[];
  /** The command that "Run again" runs. Absent when it cannot. */
  rerun?: string;
  groups: Group[];
  entryLists: EntryList[];
}

export interface ShotDetail extends Partial<Omit<ShotResult, 'outcome'>> {
  name: string;
  outcome: ListedOutcome;
  images: ShotResult['images'];
}

export interface History {
  /** Oldest first. */
  runs: Pick<RunSummary, 'id' | 'startedAt'>[];
  /** An outcome for each of `runs`, and `null` where the run did not take the shot. */
  shots: { name: string; outcomes: (Outcome | null)[]; isFlaky: boolean }[];
}

export interface DecisionRequest {
  verdict: Verdict;
  reason?: string;
  /** `image` and `was` are what the reviewer saw. */
  shots: { name: string; image: string; was?: Verdict }[];
}

export interface DecisionResult {
  shots: { name: string; standing: Standing }[];
}

export interface RerunStatus {
  state: 'idle' | 'running' | 'finished';
  command?: string;
  progress?: { done: number; total: number; label: string };
  /** The last lines that it printed. */
  output?: string;
  exitStatus?: number | null;
  /** The run that it made. */
  run?: string;
}
