import type { Finding, Vote } from '#contracts';
import type { Lineage } from './lineage.ts';

const BETWEEN_MEMBERS = ' + ';

export const PANEL_SIZE = { min: 3, max: 7 };

/** A panel goes by its members' names, in one order whichever way they were given. */
function panelName(members: string[]): string {
  return members.toSorted().join(BETWEEN_MEMBERS);
}

/** The one name of a judge or panel that a request asks for, in any of its forms. */
export function judgeNamed(asked: string | string[]): string {
  return panelName([asked].flat().flatMap(membersOf));
}

/** A single judge is its own only member. */
export function membersOf(judge: string): string[] {
  return judge.split(BETWEEN_MEMBERS);
}

export function panelLineage(members: Lineage[]): Lineage {
  return {
    model: panelName(members.map(({ model }) => model)),
    families: [...new Set(members.flatMap(({ families }) => families))],
  };
}

/**
 * What more than half of all the members found, whether or not the others gave a verdict. They vote on the score as a
 * whole: a vote on each criterion could pass an answer that every member fails. The value is the one nearest the middle.
 */
export function majorityOf(ballots: { model: string; finding: Finding }[]): Finding {
  const votes = ballots.map(({ model, finding }): Vote => ({ model, verdict: verdictOf(finding) }));
  const ranked = (verdict: Vote['verdict']): Finding[] =>
    ballots
      .map(({ finding }) => finding)
      .filter((finding) => verdictOf(finding) === verdict)
      .sort((a, b) => valueOf(a) - valueOf(b));
  const [passing, failing] = [ranked('pass').reverse(), ranked('fail')];
  const middle = Math.floor(ballots.length / 2);
  const params = { passed: passing.length, failed: failing.length, members: ballots.length };
  const finding: Finding = passing[middle] ??
    failing[middle] ?? { status: 'missing', reason: { code: 'judging.no-majority', params } };
  return { ...finding, votes, ...(passing.length > 0 && failing.length > 0 && { disputed: true }) };
}

function verdictOf(finding: Finding): Vote['verdict'] {
  if (finding.status !== 'scored') return 'none';
  return finding.passed ? 'pass' : 'fail';
}

function valueOf(finding: Finding): number {
  return finding.status === 'scored' ? finding.value : 0;
}
