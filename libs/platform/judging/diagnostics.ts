import { Injectable } from '@nestjs/common';
import { type Diagnosis, type JudgeChoices, parse, SpecQuery } from '#contracts';
import { Database } from '#database';
import type { Message } from '#i18n';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { MeteredCalls, ModelPolicy, Models } from '../model-policy/index.ts';
import { type ResolvedSpec, serviceNames, Specs } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { JudgeSelection } from './judge-selection.ts';
import { objectionToJudge, whyNoJudge } from './objections.ts';
import { probeService } from './probe-service.ts';

const PROBE_SECONDS = 30;

/** Says beforehand what a run would meet. */
@Injectable()
export class Diagnostics {
  constructor(
    private readonly database: Database,
    private readonly policy: ModelPolicy,
    private readonly calls: MeteredCalls,
    private readonly specs: Specs,
    private readonly models: Models,
    private readonly configuration: Configuration,
  ) {}

  async judges(caller: Caller, service: string, query: SpecQuery = {}): Promise<JudgeChoices> {
    demand(caller, 'view');
    const { record } = this.selectionFor(
      caller,
      await this.specs.find(caller.tenant, service, parse(SpecQuery, query).specHash),
    );
    const items = record.candidates.map((candidate) => {
      const objection = objectionToJudge(record, candidate);
      return { ...candidate, objection: objection ? reasonFor(caller, objection) : null };
    });
    return { items };
  }

  /** Makes one very small call to each of the tenant's models, and checks that every service's draft can run and be judged. */
  async examine(caller: Caller): Promise<Diagnosis> {
    demand(caller, 'run');
    const models = await Promise.all(this.policy.models(caller.tenant).map((model) => this.probe(caller, model)));
    const services: Diagnosis['services'] = [];
    for (const service of await this.database.inTenant(caller.tenant, serviceNames)) {
      const draft = await this.specs.find(caller.tenant, service);
      const selection = this.selectionFor(caller, draft);
      const unreached = await this.whyNotReached(caller, service, draft);
      const problems = [...draft.problems, ...unreached, ...whyNoJudge(selection.record)].map((problem) =>
        reasonFor(caller, problem),
      );
      services.push({ service, judge: selection.current() ?? null, problems });
    }
    return { ok: [...models, ...services].every(({ problems }) => problems.length === 0), models, services };
  }

  private async probe(caller: Caller, model: string): Promise<Diagnosis['models'][number]> {
    const simulated = this.models.isSimulated(model);
    const refusals = (await this.calls.refusals(caller.tenant, [model])).map((reason) => reasonFor(caller, reason));
    if (refusals.length > 0) return { model, servedModel: null, simulated, problems: refusals };
    const account = { service: null, purpose: 'diagnostics' } as const;
    const { completion } = await this.calls.complete(caller.tenant, account, {
      model,
      messages: [{ role: 'user', content: 'Reply with OK.' }],
      parameters: { maxOutputTokens: 16 },
      signal: AbortSignal.timeout(PROBE_SECONDS * 1000),
    });
    // A reasoning model may use up so few tokens before it answers, and has still been reached.
    const failed = completion.ending === 'failed' && completion.failure !== 'truncated' ? completion : undefined;
    const problem: Message | undefined =
      failed?.failure === 'aborted' ? { code: 'judging.no-reply', params: { seconds: PROBE_SECONDS } } : failed?.reason;
    return {
      model,
      servedModel: completion.calls.at(-1)?.servedModel ?? null,
      simulated,
      problems: problem ? [reasonFor(caller, problem)] : [],
    };
  }

  /** In the first of the host's environments that it can be run in. The others may well run another revision. */
  private async whyNotReached(
    { tenant, actor }: Caller,
    name: string,
    { service, problems }: ResolvedSpec,
  ): Promise<Message[]> {
    const environment = this.configuration.settings.environments.find(
      (each) => service?.environments?.includes(each) ?? true,
    );
    if (!service || !environment || problems.length > 0) return [];
    return probeService(service, { tenant, actor, service: name, environment }, this.models.keys);
  }

  private selectionFor({ tenant }: Caller, { service }: ResolvedSpec): JudgeSelection {
    return JudgeSelection.begin(this.models, this.policy.judges(tenant), service?.models ?? []);
  }
}
