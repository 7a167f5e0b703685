import { buffer, text } from 'node:stream/consumers';
import { Database } from '#database';
import { verifyEvidenceStream } from '#formats';
import { EvidenceFiles, Exports, Permission } from '#platform';
import { reviewing } from '../review/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { times, useWorld } from '../support/world.ts';

const world = useWorld();

const ALL_PASS = { testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' };
const COUNT = 9;
const IDS = times(COUNT, (n) => `c${n}`);
const LARGE = 700_000;
/** A few MB, which is far less than all the texts of any test here. */
const MOST_AT_ONCE = 4_500_000;

// The texts compress to almost nothing, so their stored size would be no guide.
const large = (word = 'x') => `q ${word.repeat(LARGE)}`;
const smallCases = () => IDS.map((id) => ({ id, input: `q ${id}`, expected: { contains: 'q' } }));
const largeCases = (word) => smallCases().map((each) => ({ ...each, notes: large(word) }));

function runWithLargeAnswers(cases = smallCases(), settings = {}) {
  world.answer = ({ input }) => `${input} ${large()}`;
  return world.run(cases, settings);
}

async function pagesOf(path, { list = 'items', query, permissions } = {}) {
  const pages = [];
  for (let cursor; cursor !== null;) {
    const { body } = await world
      .http('get', path, { permissions })
      .query({ limit: 300, cursor, ...query })
      .expect(200);
    pages.push(body[list]);
    cursor = body.nextCursor;
  }
  return pages;
}

function expectShortPages(pages, idOf, ids = IDS) {
  expect(pages.flat().map(idOf)).toEqual(ids);
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.filter((page) => page.length === 0)).toEqual([]);
}

/** Watches the real transactions during some work. `after` is awaited with what each has read, once it has ended. */
async function watching(work, after) {
  const database = world.host.get(Database);
  const inTenant = database.inTenant.bind(database);
  database.inTenant = async (tenant, each) => {
    let bytes = 0;
    const counted = (transaction) => {
      const rows = transaction.rows.bind(transaction);
      transaction.rows = async (...statement) => {
        const read = await rows(...statement);
        bytes += JSON.stringify(read).length;
        return read;
      };
      return each(transaction);
    };
    return inTenant(tenant, counted).finally(() => after(bytes));
  };
  return work().finally(() => delete database.inTenant);
}

async function inShortTransactions(work) {
  const sizes = [];
  const result = await watching(work, (bytes) => sizes.push(bytes));
  expect(Math.max(...sizes)).toBeGreaterThan(LARGE);
  expect(Math.max(...sizes)).toBeLessThan(MOST_AT_ONCE);
  return result;
}

/** Does something once the work has read its first large texts, and is between two transactions. */
function interrupted(work, meanwhile) {
  let transactions = 0;
  return watching(work, (bytes) => bytes > LARGE && ++transactions === 2 && meanwhile());
}

async function verifiedEvidence() {
  const { body } = await world.host.get(EvidenceFiles).export(world.caller, 'assistant', 1);
  const verification = await verifyEvidenceStream(body);
  expect([verification.status, verification.problems]).toEqual(['key-unchecked', []]);
  return verification;
}

describe('a page ends once it holds a few MB, and the pages hold every item once', () => {
  test('of attempts', async () => {
    const run = await runWithLargeAnswers();
    expectShortPages(await pagesOf(`/eval-runs/${run.id}/attempts`), (attempt) => attempt.case);
  });

  test('of cases, also in a search that passes over large ones', async () => {
    const cases = largeCases().map((each, n) => ({ ...each, input: n % 4 === 0 ? `q nål ${n}` : each.input }));
    await world.saveCases(cases);
    const path = '/test-sets/basics/versions/1/cases';
    expectShortPages(await pagesOf(path), ({ id }) => id);
    const found = await pagesOf(path, { query: { search: 'NÅL' } });
    expect(found.flat().map(({ id }) => id)).toEqual(['c0', 'c4', 'c8']);
  });

  slowTest('of changes, whichever side is large', async () => {
    await world.saveCases(largeCases());
    await world.saveCases(smallCases().slice(0, 4));
    await world.saveCases(largeCases('y'));
    for (const version of [1, 2, 3])
      expectShortPages(await pagesOf(`/test-sets/basics/versions/${version}/changes`), ({ id }) => id);
  });

  slowTest('of labelled answers', async () => {
    const run = await runWithLargeAnswers();
    await inShortTransactions(() => reviewing(world).upload(run, smallCases()));
    expectShortPages(await pagesOf(`/eval-runs/${run.id}/labels`), (answer) => answer.case);
  });

  slowTest('of a comparison, with removed and hidden cases among them', async () => {
    world.answer = () => 'q';
    const cases = smallCases().map((each, n) => ({
      ...each,
      input: large(`${n}`),
      split: n === 3 ? 'holdout' : 'open',
    }));
    const baseline = await world.run(cases);
    const { id } = await world.run(cases.slice(0, 5));
    const pages = await pagesOf(`/eval-runs/${id}/comparison`, {
      list: 'cases',
      query: { baseline: baseline.id },
      permissions: Permission.options.filter((each) => each !== 'view-holdout'),
    });
    expect(pages.length).toBeGreaterThan(1);
    const shown = pages.flat().map((each) => [each.case, each.input !== undefined]);
    expect(shown.sort(([a], [b]) => a.localeCompare(b))).toEqual(IDS.map((each) => [each, each !== 'c3']));
    const file = await inShortTransactions(async () =>
      text(
        (await world.host.get(Exports).comparison(world.caller, id, { baseline: baseline.id, format: 'jsonl' })).body,
      ),
    );
    expect(file.trim().split('\n')).toHaveLength(COUNT);
  });
});

test('small texts fill a page to its limit', async () => {
  const run = await world.run(smallCases());
  const pages = await pagesOf(`/eval-runs/${run.id}/attempts`, { query: { limit: 3 } });
  expect(pages.map((page) => page.length)).toEqual([3, 3, 3]);
});

slowTest('the last repetition of a case with large answers has its trace', async () => {
  const run = await runWithLargeAnswers(smallCases().slice(0, 1), { repetitions: 5 });
  await expect(world.runs.trace(world.caller, run.id, { case: 'c0', repetition: 5 })).resolves.toBeDefined();
});

test('a run, and one that judges it again, read large cases a few at a time', async () => {
  await world.saveDraft();
  await world.saveCases(largeCases().map((each) => ({ ...each, expected: { criteria: 'Er riktig' } })));
  const start = () => world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  const run = await inShortTransactions(async () => world.wait(await start()));
  const again = await inShortTransactions(() => world.derive(run, 'judge-again'));
  expect([run.counts.passed, again.counts.passed, world.serviceRequests.length]).toEqual([COUNT, COUNT, COUNT]);
});

slowTest('exports read large texts a few at a time, and hold them all', async () => {
  const run = await runWithLargeAnswers(largeCases());
  const exports = world.host.get(Exports);
  const files = [
    [() => exports.run(world.caller, run.id, { format: 'jsonl' }), 'case'],
    [() => exports.testSet(world.caller, 'basics', 1, { format: 'jsonl' }), 'id'],
  ];
  for (const [make, key] of files) {
    const lines = (await inShortTransactions(async () => text((await make()).body))).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line)[key])).toEqual(IDS);
  }
  await inShortTransactions(async () => buffer((await exports.run(world.caller, run.id, { format: 'xlsx' })).body));
});

describe('publishing large answers', () => {
  let specHash;
  beforeEach(async () => {
    ({ specHash } = await runWithLargeAnswers());
    await world.saveGate([ALL_PASS]);
  });

  slowTest('reads them a few at a time, as downloading does, and signs each', async () => {
    await inShortTransactions(() => world.publish({ specHash }));
    const { texts } = await inShortTransactions(verifiedEvidence);
    expect(texts.filter(({ kind }) => kind === 'answer')).toHaveLength(COUNT);
  });

  test('signs a run that ends while the texts are being read', async () => {
    await interrupted(
      () => world.publish({ specHash }),
      () => world.rerun(),
    );
    const { core, texts } = await verifiedEvidence();
    expect(core.runs).toHaveLength(2);
    expect(texts.filter(({ kind }) => kind === 'answer')).toHaveLength(2 * COUNT);
  });

  test('is refused if a run fails while the texts are being read', async () => {
    world.answer = () => 'feil';
    const publishing = interrupted(
      () => world.publish({ specHash }),
      () => world.rerun(),
    );
    await expect(publishing).rejects.toMatchObject({ code: 'gate-not-passed' });
  });
});
