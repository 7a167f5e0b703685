import { createHash } from 'node:crypto';
import { ANSWER, asJsonLines, caseAt, casesOf, SERVICE } from '../workload.ts';

export const RUBRIC = { criteria: ['Det viktigste står først.', 'Svaret bruker vanlige ord.'] };
const CORRECTION = 'Det haster.';

const listOf = <Item>(length: number, itemAt: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => itemAt(index));

/** Half are holdout, and at most 2,000 of the others are tagged for variants. */
export function splitCases(count: number, { corrected = -1 } = {}): string {
  return asJsonLines(
    casesOf(count).map(({ input, ...rest }, index) => ({
      ...rest,
      input: index === corrected ? `${input} ${CORRECTION}` : input,
      split: index % 4 < 2 ? 'open' : 'holdout',
      tags: [`emne-${index % 20}`, ...(index < 4000 ? ['utvalg'] : [])],
    })),
  );
}

/** Each has one of 40 classes, passages to be faithful to, and a rubric. */
export function groundedCases(count: number): string {
  const checks = { faithful: true, personalData: false, maxLix: 60, rubrics: ['klart'] };
  return asJsonLines(
    listOf(count, (index) => ({
      ...caseAt(index),
      context: [ANSWER, paragraph(index), paragraph(index + 1)],
      expected: { ...checks, label: `klasse-${index % 40}` },
    })),
  );
}

/** A section is about 450 characters, so six or seven fill a page. */
export function handbook(sections: number): string {
  return listOf(sections, (index) => `## Kapittel ${index}\n\n${paragraph(index)}`).join('\n\n');
}

const WORDS = `søknad vedtak klage frist gebyr kommunen etaten dokumentasjon må skal kan sendes behandles innen etter
  før til fra for om ikke bolig barnehage tillatelse inntekt svar saken du vi og som er har blir skriftlig`.split(
  /\s+/,
);

/** Six sentences of common words, in an order that follows from the seed. */
function paragraph(seed: number): string {
  const picks = createHash('shake128', { outputLength: 72 }).update(String(seed)).digest();
  const words = Array.from(picks, (pick) => WORDS[pick % WORDS.length]);
  const sentence = (index: number): string => `${words.slice(index * 12, index * 12 + 12).join(' ')}.`;
  return listOf(6, (index) => sentence(index).replace(/^./, (first) => first.toUpperCase())).join(' ');
}

/** Every other one fails, which raises an alarm. */
export function liveAnswerAt(index: number): { id: string; input: string; output: string } {
  return { id: `live-${index}`, input: caseAt(index).input, output: index % 2 ? ANSWER : 'Det vet jeg ikke.' };
}

/** The same answers as OTLP spans. */
export function spansOf(indexes: number[]): object {
  const attributes = (values: Record<string, string>): object[] =>
    Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const said = (role: string, content: string): string =>
    JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);
  const spans = indexes.map((index) => ({
    traceId: String(index + 1).padStart(32, '0'),
    spanId: String(index + 1).padStart(16, '0'),
    endTimeUnixNano: `${Date.now()}000000`,
    attributes: attributes({
      'gen_ai.operation.name': 'chat',
      'gen_ai.input.messages': said('user', liveAnswerAt(index).input),
      'gen_ai.output.messages': said('assistant', liveAnswerAt(index).output),
    }),
  }));
  const resource = { attributes: attributes({ 'service.name': SERVICE }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ spans }] }] };
}
