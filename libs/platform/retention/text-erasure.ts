import { Injectable } from '@nestjs/common';
import { EtterprovError, type FoundTexts, NewTextErasure, parse, type TextErasureView, TextQuery } from '#contracts';
import { Database, type InTenant } from '#database';
import { excerpt, listsBy, saidIn } from '#rules';
import { type Caller, demand, may, withPermissions } from '../access/index.ts';
import { auditHoldoutRead } from '../audit/index.ts';
import { hasHiddenProposals } from '../proposals/index.ts';
import { refuseIfUnderWay, Stopping } from '../runs/index.ts';
import { ALIKE, auditCasesShown, batchesOf, VERSIONS } from '../test-sets/index.ts';
import { hasLiveTexts } from '../watching/index.ts';
import { type Copy, Places, placesIn, textsOf, withOtherWordings } from './copies.ts';
import { Erasure } from './erasure.ts';
import { eraseAnswers } from './expire-run.ts';
import { eraseLive, listedLive, shownTo } from './live-texts.ts';
import { eraseMaterial, listedMaterial } from './material.ts';
import { type FoundAnswer, TextSearch } from './text-search.ts';
import { WantedText } from './wanted-text.ts';

const MOST_LISTED = 100;
const ERASED_AT_ONCE = 200;

/** Finds a name or number in all of a tenant's texts, and erases the cases and answers that hold it. */
@Injectable()
export class TextErasure {
  constructor(
    private readonly database: Database,
    private readonly stopping: Stopping,
    private readonly erasure: Erasure,
  ) {}

  async search(caller: Caller, request: TextQuery): Promise<FoundTexts> {
    const { inTenant, search } = this.begin(caller, parse(TextQuery, request).text);
    const copies = await reachOf(inTenant, search.places, await search.cases());
    const cases = casesAmong(copies.filter(({ isOpen }) => isOpen || may(caller, 'view-holdout')));
    const answers = await search.answers();
    const material = [...(await search.material('passage')), ...(await search.material('proposal'))];
    const live = may(caller, 'view-live') ? shownTo(caller, await search.liveAnswers()) : [];
    return {
      liveAnswers: { total: live.length, items: await listedLive(inTenant, caller, live.slice(0, MOST_LISTED)) },
      leavesOutLive: !may(caller, 'view-live') && (await inTenant(hasLiveTexts)),
      cases: { total: cases.length, items: await listedCases(inTenant, caller, cases.slice(0, MOST_LISTED)) },
      answers: { total: answers.length, items: await listedAnswers(inTenant, caller, answers.slice(0, MOST_LISTED)) },
      material: {
        total: material.length,
        items: await listedMaterial(inTenant, caller, material.slice(0, MOST_LISTED)),
      },
      kept: await search.kept(),
      leavesOutHoldout: await leavesOutHoldout(inTenant, caller),
    };
  }

  /** It goes in steps, so that it stalls nobody. Asking again finishes one that was cut short. */
  async erase(caller: Caller, request: NewTextErasure): Promise<TextErasureView> {
    const { text, reason } = parse(NewTextErasure, request);
    // Citizens' words go also for someone who may not read them, who is not told what was found among them.
    const { inTenant, search } = this.begin(withPermissions(caller, ...caller.permissions, 'view-live'), text);
    if (new WantedText(text).excerptFrom(reason))
      throw new EtterprovError('invalid-request', {}, [{ code: 'audit.reason-quotes-text', at: { path: 'reason' } }]);
    const [found, answers] = [await search.cases(), await search.answers()];
    const copies = await reachOf(inTenant, search.places, found);
    if (copies.some(({ isOpen }) => !isOpen)) demand(caller, 'view-holdout');
    await this.stopping.recoverAndRead(caller.tenant, (transaction) =>
      refuseIfUnderWay(
        transaction,
        [...new Set(placesIn(copies)[0])],
        [...new Set(answers.map(({ originId }) => originId))],
      ),
    );

    const live = await search.liveAnswers();
    for (const batch of batchesOf(live, ERASED_AT_ONCE))
      await inTenant((transaction) => eraseLive(transaction, caller, batch, reason));
    const seesLive = may(caller, 'view-live');
    let material = 0;
    // The passages go first, so that nothing more is drafted from them once the proposals have been searched.
    for (const kind of ['passage', 'proposal'] as const) {
      const some = await search.material(kind);
      await inTenant((transaction) => eraseMaterial(transaction, caller, some, reason));
      material += some.filter(({ isLive }) => seesLive || !isLive).length;
    }
    for (const batch of batchesOf(found, ERASED_AT_ONCE))
      await this.erasure.eraseFound(caller, reason, () => reachOf(inTenant, new Places(inTenant), batch));
    const erased = new Set(copies.map(({ number }) => number));
    const left = answers.filter(({ number }) => !erased.has(number));
    for (const [originId, own] of listsBy(left, (answer) => answer.originId))
      for (const positions of batchesOf(
        own.map(({ position }) => position),
        ERASED_AT_ONCE,
      ))
        await inTenant((transaction) => eraseAnswers(transaction, caller, { originId, positions }, reason));
    await this.database.scrub();
    return {
      cases: casesAmong(copies).length,
      answers: answers.length,
      material,
      liveAnswers: seesLive ? shownTo(caller, live).length : undefined,
      kept: await search.kept(),
      leavesOutHoldout: await leavesOutHoldout(inTenant, caller),
    };
  }

  private begin(caller: Caller, text: string): { inTenant: InTenant; search: TextSearch } {
    demand(caller, 'manage');
    demand(caller, 'view');
    const inTenant = this.database.forTenant(caller.tenant);
    return { inTenant, search: new TextSearch(inTenant, caller, new WantedText(text)) };
  }
}

type FoundCase = Copy & { excerpt?: string };

/**
 * The wordings that hold the text, and then their copies and the wordings like them, where a name may be misspelt. A
 * case that has been rewritten into another question keeps that one.
 */
async function reachOf(inTenant: InTenant, places: Places, found: FoundCase[]): Promise<FoundCase[]> {
  const excerpts = new Map(found.map(({ number, excerpt }) => [number, excerpt]));
  const copies = await withOtherWordings(inTenant, places, found, ALIKE);
  return [
    ...copies
      .filter(({ number }) => excerpts.has(number))
      .map((copy) => ({ ...copy, excerpt: excerpts.get(copy.number) })),
    ...copies.filter(({ number }) => !excerpts.has(number)),
  ];
}

/** Each by its first wording here, with the places of them all. */
function casesAmong(wordings: FoundCase[]): FoundCase[] {
  const saved = wordings.filter(({ places }) => places.length > 0);
  return [...listsBy(saved, ({ identity }) => identity).values()].flatMap((own) =>
    own.slice(0, 1).map((newest) => ({ ...newest, places: own.flatMap(({ places }) => places) })),
  );
}

async function listedCases(
  inTenant: InTenant,
  caller: Caller,
  cases: FoundCase[],
): Promise<FoundTexts['cases']['items']> {
  for (const testSet of new Set(cases.flatMap((each) => (each.isOpen ? [] : each.testSet))))
    await inTenant((transaction) => auditHoldoutRead(transaction, caller, { testSet }));
  const texts = await textsOf(inTenant, cases);
  return cases.map((found) => {
    const { id = '', steps = [] } = texts.get(found.number) ?? {};
    const versions = found.places.map(({ version }) => version).sort((a, b) => a - b);
    return { testSet: found.testSet, case: id, versions, excerpt: found.excerpt ?? excerpt(saidIn(steps[0] ?? {})) };
  });
}

async function listedAnswers(
  inTenant: InTenant,
  caller: Caller,
  answers: FoundAnswer[],
): Promise<FoundTexts['answers']['items']> {
  for (const { run, service, testSet, versionId, position } of answers)
    await inTenant((transaction) =>
      auditCasesShown(transaction, caller, versionId, [position], { service, testSet, run }),
    );
  return answers.map(({ run, service, testSet, case: id, excerpt }) => ({ run, service, testSet, case: id, excerpt }));
}

async function leavesOutHoldout(inTenant: InTenant, caller: Caller): Promise<boolean> {
  if (may(caller, 'view-holdout')) return false;
  return inTenant(
    async (transaction) =>
      (await transaction.has(`SELECT FROM ${VERSIONS} WHERE holdout_cases > 0 LIMIT 1`)) ||
      hasHiddenProposals(transaction),
  );
}
