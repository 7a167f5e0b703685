import type { AttachedText, SignedEvidence } from '#contracts';
import { PART_DEPTH } from './digests.ts';

/** The file as it is downloaded, with a line for each part and each text. The layout is not signed. */
export async function* evidenceJson(
  { withdrawal, signature, manifest, core }: SignedEvidence,
  pages: AsyncIterable<AttachedText[]> | AttachedText[][],
): AsyncGenerator<string> {
  yield '{\n';
  for (const [name, value] of Object.entries({ ...(withdrawal && { withdrawal }), core, signature, manifest }))
    yield ` "${name}": ${laidOut(value, 0)},\n`;
  yield ' "texts": [';
  let separator = '\n  ';
  for await (const texts of pages) {
    if (texts.length === 0) continue;
    yield separator + texts.map((text) => JSON.stringify(text)).join(',\n  ');
    separator = ',\n  ';
  }
  yield '\n ]\n}\n';
}

function laidOut(value: unknown, depth: number): string {
  if (depth === PART_DEPTH || typeof value !== 'object' || value === null) return JSON.stringify(value);
  const lines = Array.isArray(value)
    ? value.map((member) => laidOut(member, depth + 1))
    : Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${laidOut(member, depth + 1)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const indent = `\n${' '.repeat(depth + 1)}`;
  return lines.length === 0 ? `${open}${close}` : `${open}${indent} ${lines.join(`,${indent} `)}${indent}${close}`;
}
