import type { Case } from '#contracts';
import type { Database, Transaction } from '#database';
import { onAbort } from '#models';
import type { Asked, KeptVerdict, VerdictMemory } from '../../judging/index.ts';
import type { Models } from '../../model-policy/index.ts';
import { sha256 } from '../../setup/index.ts';
import { tenantSalt } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { markSeen, markStored } from './seen-keys.ts';
import { ServedJudges } from './served-judges.ts';
import { VerdictFinder } from './verdict-finder.ts';

/** An attempt's memory. `keys` are those of the verdicts that it was the first to get, to be saved with it. */
export interface AttemptMemory extends VerdictMemory {
  keys: string[];
}

/** This process's questions, from when they are first met until their attempt is saved. The keys are salted by tenant. */
const underWay = new Map<string, Promise<KeptVerdict | undefined>>();

/** Keeps one run from asking a judge what the tenant has asked it before, or is asking just now. */
export class VerdictReuse {
  private readonly served = new ServedJudges();

  static async of(
    database: Database,
    models: Models,
    tenant: string,
    run: RunRow,
    signal: AbortSignal,
  ): Promise<VerdictReuse> {
    const read = async (transaction: Transaction): Promise<[string, boolean]> => [
      await tenantSalt(transaction),
      await markStored(transaction, run.progress.counts.total),
    ];
    const [salt, hasSeenAll] = run.plan.asksJudge ? await database.inTenant(tenant, read) : ['', false];
    return new VerdictReuse(new VerdictFinder(database, tenant, run.testSet, hasSeenAll), models, salt, run, signal);
  }

  private constructor(
    private readonly finder: VerdictFinder,
    private readonly models: Models,
    private readonly salt: string,
    private readonly run: RunRow,
    private readonly signal: AbortSignal,
  ) {}

  /** `work` scores one attempt, and saves it. */
  async during<Result>(testCase: Case, work: (memory: AttemptMemory) => Promise<Result>): Promise<Result> {
    const [keys, claims]: [string[], string[]] = [[], []];
    const recall: VerdictMemory['recall'] = async (model, digest, ask) => {
      const key = this.keyOf(testCase, model, digest);
      const askAndKeep = async (kept?: KeptVerdict): Promise<Standing> => {
        const standing = standingAfter(await this.served.note(model, ask()), kept);
        if (standing.fresh && !isSecondOpinion(this.run)) {
          keys.push(key);
          markSeen(key);
        }
        return standing;
      };
      if (asksAnew(this.run)) return (await askAndKeep()).kept;

      const claim = this.run.testSet + key;
      const ahead = underWay.get(claim);
      const found = ahead ? this.unlessAborted(ahead) : this.finder.find(key, model, digest);
      const standing = found.then(async (kept): Promise<Standing> => {
        const awaited = kept && this.served.awaited(model);
        if (awaited) await this.unlessAborted(awaited);
        return this.served.has(model, kept?.servedModel) ? { kept } : askAndKeep(kept);
      });
      if (!ahead) {
        claims.push(claim);
        const shared = ({ kept, fresh }: Standing): KeptVerdict | undefined =>
          fresh ? { ...fresh, reusedFrom: this.run.id } : kept;
        underWay.set(
          claim,
          standing.then(shared, () => undefined),
        );
      }
      return (await standing).kept;
    };
    try {
      return await work({ keys, recall });
    } finally {
      for (const claim of claims) underWay.delete(claim);
    }
  }

  /** Of all that decides the verdict. A holdout case's is its test set's own, so that no other set's verdict shows in it. */
  private keyOf({ split }: Case, model: string, digest: string): string {
    const { models, salt, run } = this;
    const judge = [model, models.client.resolve(model), models.parametersInIdentity(model)];
    return sha256(JSON.stringify([salt, split === 'holdout' && run.testSet, judge, digest])).slice(0, 32);
  }

  /** What is waited for may be another run's call, which this one's stop does not end. */
  private unlessAborted<Value>(promise: Promise<Value>): Promise<Value | undefined> {
    if (this.signal.aborted) return Promise.resolve(undefined);
    return new Promise((resolve, reject) => {
      promise
        .then(resolve, reject)
        .finally(onAbort([this.signal], () => resolve(undefined)))
        .catch(reject);
    });
  }
}

interface Standing {
  kept?: KeptVerdict;
  fresh?: Asked['verdict'];
}

/** A call that only showed the same model to be answering leaves its verdict as it was. */
function standingAfter({ servedModel, verdict }: Asked, kept?: KeptVerdict): Standing {
  return kept && kept.servedModel === servedModel ? { kept } : { fresh: verdict };
}

/** Where a fresh verdict is the point. A pass that is being confirmed may rest on the judge's luck, too. */
function asksAnew({ plan }: RunRow): boolean {
  return plan.derivation?.mode === 'judge-again' || plan.asksAnew === true;
}

/** Its verdicts are not kept, or someone could judge chosen cases again until each was lucky, and pass a new draft on them. */
function isSecondOpinion(run: RunRow): boolean {
  return run.derivedFrom !== null && asksAnew(run);
}
