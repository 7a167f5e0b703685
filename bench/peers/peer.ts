import type { Load, WorkloadCase } from '../workload.ts';

export interface Peer {
  name: string;
  /** What to install from npm, by package. */
  packages: Record<string, string>;
  /** Its command's script, below `node_modules`. */
  script: string;
  env?(load: Load): Record<string, string>;
  exitCodes: number[];
  /** What to write in the folder that it runs in. */
  files(cases: WorkloadCase[], load: Load): Record<string, string>;
  args(load: Load): string[];
  /** The counts that the peer itself reports. */
  counts(output: string, folder: string): { passed: number; failed: number };
}
