import { Terminal } from '../terminal/terminal.ts';
import { decisionLines } from './decision.ts';

test.each([
  ['fail', ['earlier', 'this'], true],
  ['fail', ['this'], false],
  ['pass', ['earlier', 'this'], false],
])('with no server, a %s on the runs %j says that earlier code may count: %s', (verdict, runs, isSaid) => {
  const reason = { message: 'Why.' };
  const rules = [{ rule: {}, description: 'A rule', verdict, reason, runs, stoppedRuns: [] }];
  const decision = { verdict, reason, rules, specHash: 'a', gateVersion: 1, judges: [], notices: [] };
  const lines = decisionLines(new Terminal(['--lang', 'en'], {}), decision, { isLocal: true });
  expect(lines.some((line) => line.includes('give it a new revision'))).toBe(isSaid);
});
