import type { ComparisonQuery, ComparisonView, ParityView, RunView } from '#contracts';
import type { AttemptReader } from '../content/shown-attempts.ts';
import type { Server } from '../remote/server.ts';

/** Where a report reads runs: a server, or this process. */
export interface RunSource {
  run(id: string): Promise<RunView>;
  attempts(id: string): AttemptReader;
  parity(id: string): Promise<ParityView>;
  comparison(id: string, query: ComparisonQuery): Promise<ComparisonView>;
  link?(page: string): string;
}

export function runsOn(server: Server, content: { includeContent: boolean }): RunSource {
  return {
    run: (run) => server.read('GET /eval-runs/:run', { run }),
    attempts: (run) => server.attempts(run, content),
    parity: (run) => server.read('GET /eval-runs/:run/parity', { run, limit: 0 }),
    comparison: (run, query) => server.read('GET /eval-runs/:run/comparison', { run, ...query }),
    link: (page) => server.link(page),
  };
}
