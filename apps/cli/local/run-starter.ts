import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type EstimateView,
  EtterprovError,
  isFinal,
  type JsonObject,
  type MaxCost,
  type NewDerivedRun,
  type RunQuery,
  RunState,
  type RunSummary,
  type UploadQuery,
} from '#contracts';
import type { DatabaseLocation } from '#database';
import { itemsOf } from '#formats';
import type { Language, Message } from '#i18n';
import type { Caller } from '#platform';
import { judgeNamed } from '#rules';
import type { RubricFile } from '../commands/rubrics/rubric-file.ts';
import { Failure } from '../failure.ts';
import { doneOf } from '../report/progress.ts';
import type { PlatformServices } from './platform.ts';

/** No API key can have this name, so it sets the command's runs apart from a server's. */
export const ACTOR = 'etterprov run';

/** The name includes the queue, if any, so that a command never waits for a run that its own worker cannot take up. */
export function actorOf(queue: string | undefined): string {
  return queue ? `${ACTOR} (${queue})` : ACTOR;
}

interface Request {
  testSet: string;
  repetitions: number;
  concurrency?: number;
  maxCost?: MaxCost | null;
  /** A list is a panel. */
  judge: boolean | string[];
  language: Language;
  environment: string;
  onlyChanged?: boolean;
}

interface Wanted {
  service: string;
  version: number;
  request: Request & { specHash: string };
}

/** Gives the command its run, without paying twice for what an earlier command began. */
export class RunStarter {
  constructor(
    private readonly platform: PlatformServices,
    private readonly caller: Caller,
    private readonly database: DatabaseLocation,
    private readonly tell: (message: Message) => void,
  ) {}

  async save(
    service: string,
    spec: JsonObject,
    file: UploadQuery & { bytes: Uint8Array },
    rubrics: RubricFile[],
    request: Request,
  ): Promise<Wanted> {
    const { testSets, services } = this.platform;
    // Under one name whatever the queue, so that a command may replace what an earlier one saved.
    const author = { ...this.caller, actor: ACTOR };
    // A trial on a shared database must not change a rubric that a gate reads.
    for (const { rubric, body } of rubrics)
      await this.platform.rubrics.save({ ...author, permissions: ['manage'] }, rubric, body);
    const { version, warnings } = await testSets.upload(author, request.testSet, file);
    for (const { message } of warnings) this.tell({ code: 'cli.import.warning', params: { message } });
    const { specHash } = await ((await this.ownsDraft(service))
      ? services.saveDraft(author, service, { spec })
      : services.saveSpec(author, service, { spec }));
    return { service, version, request: { ...request, specHash } };
  }

  async estimate(wanted: Wanted, { resume }: { resume: boolean }): Promise<EstimateView> {
    const { estimates } = this.platform;
    if (resume) return estimates.ofDerivedRun(this.caller, (await this.latest(wanted)).id, resumption(wanted));
    const { testSet, ...settings } = wanted.request;
    return estimates.ofEvaluation(this.caller, wanted.service, { ...settings, testSets: [{ testSet }] });
  }

  /** Returns the run's id. */
  async start(wanted: Wanted, { resume }: { resume: boolean }): Promise<string> {
    const unfinished = await this.unfinished(this.caller);
    const own = unfinished.find(
      (run) =>
        run.startedBy === this.caller.actor && run.stop === null && isIdentical(run, wanted) && keepsToCap(run, wanted),
    );
    if ('folder' in this.database) await this.cancelOthers(this.database.folder, unfinished, own);
    if (own) {
      this.tell({
        code: 'cli.run.attached',
        params: { id: own.id, done: doneOf(own.counts), total: own.counts.total },
      });
      return own.id;
    }
    return resume
      ? this.resume(wanted)
      : (await this.platform.runs.start(this.caller, wanted.service, wanted.request)).id;
  }

  /** Someone else's draft is left alone, and the command's spec is run by its hash. */
  private async ownsDraft(service: string): Promise<boolean> {
    for (const action of ['draft-saved', 'spec-saved']) {
      const [last] = (await this.platform.auditLog.list(this.caller, { service, action, limit: 1 })).items;
      if (last) return last.actor.startsWith(ACTOR);
    }
    return true;
  }

  private async resume(wanted: Wanted): Promise<string> {
    const { id } = await this.latest(wanted);
    try {
      return (await this.platform.runs.derive(this.caller, id, resumption(wanted))).id;
    } catch (error) {
      if (!(error instanceof EtterprovError && error.code === 'nothing-to-derive')) throw error;
      this.tell({ code: 'cli.run.lacks-nothing', params: { id } });
      return id;
    }
  }

  private async latest(wanted: Wanted): Promise<RunSummary> {
    const { specHash, testSet } = wanted.request;
    for await (const run of this.ownRuns(this.caller, { service: wanted.service, specHash, testSet })) {
      if (isIdentical(run, wanted)) return run;
    }
    throw new Failure({ code: 'cli.run.nothing-to-resume' });
  }

  /** No query crosses tenants, so the folder notes the one that the last command may have left a run in. */
  private async cancelOthers(folder: string, unfinished: RunSummary[], own?: RunSummary): Promise<void> {
    const note = join(folder, 'last-tenant');
    const last = { ...this.caller, tenant: await readFile(note, 'utf8').catch(() => this.caller.tenant) };
    if (last.tenant !== this.caller.tenant) for (const run of await this.unfinished(last)) await this.cancel(last, run);
    await writeFile(note, this.caller.tenant);
    for (const run of unfinished) if (run !== own) await this.cancel(this.caller, run);
  }

  private async cancel(caller: Caller, { id, service, testSet }: RunSummary): Promise<void> {
    await this.platform.runs.cancel(caller, id);
    this.tell({ code: 'cli.run.cancelled-other', params: { id, service, testSet } });
  }

  private async unfinished(caller: Caller): Promise<RunSummary[]> {
    if ((await this.platform.runs.activity(caller)).unfinished.length === 0) return [];
    const runs: RunSummary[] = [];
    for (const state of RunState.options.filter((each) => !isFinal(each))) {
      for await (const run of this.ownRuns(caller, { state })) runs.push(run);
    }
    return runs;
  }

  /** Newest first. What a server started is not this command's to touch. */
  private async *ownRuns(caller: Caller, query: RunQuery): AsyncGenerator<RunSummary> {
    for await (const run of itemsOf((cursor) => this.platform.runs.list(caller, { ...query, cursor }))) {
      if (run.startedBy.startsWith(ACTOR)) yield run;
    }
  }
}

function resumption({ request: { concurrency, maxCost } }: Wanted): NewDerivedRun {
  return { mode: 'retry-errors', concurrency, maxCost };
}

function keepsToCap(run: RunSummary, { request: { maxCost } }: Wanted): boolean {
  return !maxCost || run.maxCost?.amount === maxCost.amount;
}

export function isIdentical(run: RunSummary, { service, version, request }: Wanted): boolean {
  return (
    run.service === service &&
    run.specHash === request.specHash &&
    run.testSet === request.testSet &&
    run.provenance.testSetVersion === version &&
    !run.hasOlderRubrics &&
    run.wholeTestSet &&
    run.repetitions === request.repetitions &&
    run.language === request.language &&
    run.environment === request.environment &&
    run.judged === Boolean(request.judge) &&
    run.namedJudge === (Array.isArray(request.judge) ? judgeNamed(request.judge) : null)
  );
}
