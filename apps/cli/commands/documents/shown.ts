import type { DocumentView } from '#contracts';
import { Failure } from '../../failure.ts';
import type { Server } from '../../remote/server.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';

export function documentLines(terminal: Terminal, document: DocumentView): string[] {
  const { name, version, passages, withCases, withProposals, blankPages, flagged } = document;
  const facts = [
    terminal.text('documents.coverage', { version, passages, withCases, withProposals }),
    ...(blankPages > 0 ? [terminal.text('documents.blank-pages', { count: blankPages })] : []),
    ...(flagged > 0 ? [terminal.text('documents.flagged.count', { count: flagged })] : []),
  ];
  return [plainText(name), ...facts.map((fact) => `  ${fact}`)];
}

export async function idOf(server: Server, testSet: string, name: string): Promise<string> {
  const { items } = await server.read('GET /test-sets/:testSet/documents', { testSet });
  const found = items.find((each) => each.name === name.normalize());
  if (!found) throw new Failure({ code: 'errors.document-not-found', params: { testSet } });
  return found.id;
}
