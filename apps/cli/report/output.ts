import type { Terminal } from '../terminal/terminal.ts';

const HASH_LENGTH = 12;

export function shortHash(specHash: string): string {
  return specHash.slice(0, HASH_LENGTH);
}

export function portalLine(terminal: Terminal, link: string): string {
  return terminal.text('cli.remote.portal', { link });
}

/** The value as JSON or the lines as text, and any link wherever it does not spoil the JSON. */
export async function printOutput(
  terminal: Terminal,
  { json }: { json: boolean },
  { value, lines, link }: { value: unknown; lines: string[]; link?: string },
): Promise<void> {
  if (!link) return json ? terminal.printJson(value) : terminal.print(lines);
  if (!json) return terminal.print([...lines, ...(lines.includes('') ? [''] : []), portalLine(terminal, link)]);
  await terminal.printJson(value);
  terminal.note([portalLine(terminal, link)]);
}
