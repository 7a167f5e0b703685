import type { AttemptView, Input } from '#contracts';
import { callText, describePause, describeReply, outputOf, saidIn } from '#rules';
import { shortened } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';

type Step = NonNullable<AttemptView['steps']>[number];

const CALLS_IN_AN_EXCERPT = 10;

/** What was said and done in a step, in that order. Each text is cut at `length`. */
export function stepLines(
  terminal: Terminal,
  { input = '', reply, newSession, answer }: Step,
  length: number,
): string[] {
  const line = (kind: 'reply' | 'tool' | 'tool-failed' | 'output' | 'pause', text: string): string =>
    terminal.text(`cli.cases.${kind}`, { text: shortened(text, length) });
  const said = [
    ...(newSession ? [terminal.text('cli.cases.new-session')] : []),
    reply ? line('reply', terminal.explain(describeReply(reply))) : inputLine(terminal, input, length),
  ];
  if (!answer) return [...said, terminal.text('cli.cases.no-answer')];

  const { refused, pause, tools = [] } = answer;
  const calls = length === Infinity ? tools : tools.slice(0, CALLS_IN_AN_EXCERPT);
  const output = `${refused ? `${terminal.text('cli.cases.refused')} ` : ''}${outputOf(answer)}`;
  return [
    ...said,
    ...calls.map((call) => line(call.error === undefined ? 'tool' : 'tool-failed', callText(call))),
    ...(calls.length < tools.length ? [terminal.text('cli.cases.more', { n: tools.length - calls.length })] : []),
    ...(output || !pause ? [line('output', output)] : []),
    ...(pause ? [line('pause', terminal.explain(describePause(pause)))] : []),
  ];
}

export function inputLine(terminal: Terminal, input: Input, length = Infinity): string {
  return terminal.text('cli.cases.input', { text: shortened(saidIn({ input }), length) });
}
