import { type Caller, may } from '../access/index.ts';
import type { RunRow } from '../runs/index.ts';

/**
 * Whoever picks the answers can pick easy ones. So people's labels calibrate a judge only where nobody did, or where
 * they come from someone who may loosen a gate anyway.
 */
export function calibratesJudge(caller: Caller, run: RunRow, answers: 'picked' | 'random' | 'all'): boolean {
  return (run.positions === null && answers !== 'picked') || may(caller, 'manage-gates');
}
