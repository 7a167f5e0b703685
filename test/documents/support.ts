import { DEFAULT_LIMITS } from '#contracts';
import { Database } from '#database';
import { readProse } from '#formats';
import { saveDocument } from '../../libs/platform/documents/queries.ts';
import { ended, listed, propose, stored } from '../proposals/support.ts';
import { times } from '../support/world.ts';

/** A word for each number, since a digit in a question would be a figure. */
export const named = (n) => `sak${String(n).replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;

export const ruleOf = (n, weeks = n + 2) => `Fristen for ${named(n)} er ${weeks} uker.`;

const FILLER = 'Du finner skjemaet på nettsidene våre, og kan få hjelp til å fylle det ut. '.repeat(3);

/** Markdown with one passage for each rule. */
export const handbook = (count, rule = ruleOf) => times(count, (n) => `# Regel\n\n${rule(n)} ${FILLER}`).join('\n\n');

export function upload(world, content, filename = 'regler.md', query = {}) {
  const request = world.http('post', '/test-sets/basics/documents').query({ filename, ...query });
  return request.type('application/octet-stream').send(Buffer.from(content));
}

/** As an upload does, but with no thread to wait for. */
export async function store(world, text, name = 'regler.md') {
  const prose = await readProse(Buffer.from(text), name, DEFAULT_LIMITS);
  const document = { testSet: 'basics', name, digest: '', actor: 'tester' };
  return world.host.get(Database).inTenant(world.tenant, (transaction) => saveDocument(transaction, document, prose));
}

export const draft = (world, body) =>
  world.http('post', '/test-sets/basics/draftings').send({ unanswerable: 0, ...body });

export const documentsOf = async (world, options) =>
  (await world.http('get', '/test-sets/basics/documents', options).expect(200)).body;

/** Drafts soundly from a handbook's passage. `change` spoils a draft. */
export function drafter(change = (each) => each) {
  return ({ input }) => {
    const { passage, answerable, unanswerable } = JSON.parse(input);
    const [quote, subject] = /Fristen for (\w+) er \d+ uker/.exec(passage);
    return JSON.stringify({
      answerable: times(answerable, (n) =>
        change({ question: `Når må ${subject} inn${'?'.repeat(n + 1)}`, answer: `${quote}.`, quote }),
      ),
      unanswerable: times(unanswerable, () => ({ keyword: 'droner', question: `Gjelder ${subject} for droner?` })),
    });
  };
}

/** A document, a drafting that has ended, and open and locked proposals, by the names that requests have for them. */
export async function seedProposals(world, open = 'Åpen', locked = 'Låst') {
  const { id: document } = await store(world, open, `${open}.txt`);
  const { id: task } = await ended(world, (await draft(world, { cases: 1 })).body);
  await propose(world, [
    ...times(2, (n) => ({ case: stored(`p${n}`, `${open} forslag ${n}`) })),
    { case: stored('p', `${locked} forslag`, { split: 'holdout' }) },
  ]);
  const [proposal, other] = (await listed(world)).items.map(({ id }) => id);
  return { document, replaces: document, task, proposal, proposals: [other] };
}
