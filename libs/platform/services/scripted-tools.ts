import type { ScriptedTool, ToolEvent } from '#contracts';
import type { ToolCall, ToolRound, WantedTools } from '#models';
import { differenceOf } from '#rules';

/** Makes the calls that a model wants in a round, and gives the turn that tells it of them. */
export function scriptedRound(
  tools: ScriptedTool[],
  { calls, verbatim }: WantedTools,
): { events: ToolEvent[]; turn: ToolRound } {
  const made = calls.map((call) => ({ id: call.id, event: callScripted(tools, call) }));
  return {
    events: made.map(({ event }) => event),
    turn: { role: 'tools', calls: made.map(({ id, event }) => toolOutput(id, event)), verbatim },
  };
}

/** What comes of a call. The model is told of its mistakes, as a real tool would tell it. */
function callScripted(tools: ScriptedTool[], { name, arguments: given }: ToolCall): ToolEvent {
  const tool = tools.find((each) => each.name === name);
  if (!tool) return { name, arguments: given, error: 'There is no tool with this name.' };
  if (!given) return { name, error: 'The arguments must be a JSON object.' };
  const scripted = tool.results.find((each) => !differenceOf(given, each.arguments ?? {}, ''));
  return {
    name,
    error: scripted ? undefined : 'There is no result for these arguments.',
    ...scripted,
    arguments: given,
  };
}

function toolOutput(id: string, { name, arguments: given, result, error }: ToolEvent): ToolRound['calls'][number] {
  const output = error === undefined ? result : { error };
  return {
    id,
    name,
    arguments: given,
    output: typeof output === 'string' ? output : JSON.stringify(output),
    failed: error !== undefined,
  };
}

/** The calls of an earlier step, one after the other. Mistral takes no other id than one of nine letters and digits. */
export function earlierRounds(step: number, events: ToolEvent[] = []): ToolRound[] {
  return events.map((event, index) => ({
    role: 'tools',
    calls: [toolOutput(`s${step}n`.padEnd(9 - String(index).length, '0') + index, event)],
  }));
}
