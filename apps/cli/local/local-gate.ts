import { z } from 'zod';
import { type AttachedText, type Case, NewAcceptance, NewGate, parse, type Rule } from '#contracts';
import { statusOf } from '#formats';
import { type Caller, type KeptBaseline, runsScoredOtherwise } from '#platform';
import { SCORING_VERSION } from '#rules';
import { expectedKeys, KeyOptions, verifyFile } from '../commands/evidence/reading.ts';
import { Flag, Text } from '../commands/options.ts';
import { Failure } from '../failure.ts';
import { readFields } from '../remote/files.ts';
import type { PlatformServices } from './platform.ts';
import { ACTOR } from './run-starter.ts';

export const GateOptions = KeyOptions.extend({
  gate: Text.optional(),
  baseline: Text.optional(),
  firstVersion: Flag,
  acceptCases: NewAcceptance.shape.reason.optional(),
});
type GateOptions = z.infer<typeof GateOptions>;

/** A gate file, and any evidence file that it compares with. All that is wrong with them shows before anything is spent. */
export class LocalGate {
  static async read(options: GateOptions): Promise<LocalGate | undefined> {
    const { gate: path, baseline, firstVersion, acceptCases, key, keys } = options;
    if (!baseline && (key || keys)) throw new Failure({ code: 'cli.local-gate.needs-baseline' });
    if (!path && (baseline || firstVersion || acceptCases)) throw new Failure({ code: 'cli.local-gate.needs-gate' });
    if (!path) return undefined;
    const gate = parse(NewGate, await readFields(path), 'invalid-gate');
    if (baseline && firstVersion) throw new Failure({ code: 'cli.local-gate.baseline-or-first' });
    if (gate.rules.some(needsBaseline) && !baseline && !firstVersion)
      throw new Failure({ code: 'cli.local-gate.no-baseline', params: { path } });
    return new LocalGate(path, gate, baseline ? await readBaseline(baseline, options) : undefined, acceptCases);
  }

  private constructor(
    private readonly path: string,
    private readonly gate: z.output<typeof NewGate>,
    private readonly baseline?: KeptBaseline,
    private readonly acceptance?: string,
  ) {}

  get environment(): string | undefined {
    return this.gate.environment;
  }

  refuseIfNotFor(service: string, testSet: string): void {
    const { path, gate, baseline } = this;
    if (!gate.rules.some((rule) => rule.testSet === testSet))
      throw new Failure({ code: 'cli.local-gate.no-rule', params: { path, testSet } });
    if (!baseline) return;
    const { service: other } = baseline.core.release;
    if (other !== service) throw new Failure({ code: 'cli.local-gate.other-service', params: { other, service } });
    if (!baseline.cases.has(testSet)) throw new Failure({ code: 'cli.local-gate.no-cases', params: { testSet } });
    const [run] = gate.rules.filter(needsBaseline).flatMap((rule) => runsScoredOtherwise(baseline.core, rule.testSet));
    if (!run) return;
    const params = { theirs: run.scoringVersion ?? 1, ours: SCORING_VERSION };
    throw new Failure({ code: 'cli.local-gate.other-scoring', params });
  }

  /** A database may be shared with a server, whose gate a trial must not replace. */
  async refuseIfOthers({ gates }: PlatformServices, caller: Caller, service: string): Promise<void> {
    const { createdBy: actor } = await gates.get(caller, service).catch((error: { code?: string }) => {
      if (error.code !== 'service-not-found') throw error;
      return { createdBy: null };
    });
    if (actor && actor !== ACTOR) throw new Failure({ code: 'cli.local-gate.of-others', params: { service, actor } });
  }

  /** Before the run, which then gets its controls and any confirming run as on a server. */
  async save(
    { gates, baselines }: PlatformServices,
    caller: Caller,
    { service, testSet, environment }: { service: string; testSet: string; environment: string },
  ): Promise<void> {
    const author = { ...caller, actor: ACTOR };
    if (this.baseline) baselines.use(caller.tenant, service, this.baseline);
    await gates.save(author, service, { ...this.gate, basedOn: undefined, environment });
    if (this.acceptance) await gates.accept(author, service, { testSet, reason: this.acceptance });
  }
}

function needsBaseline({ kind, advisory }: Rule): boolean {
  return kind === 'no-regression' && !advisory;
}

async function readBaseline(path: string, options: GateOptions): Promise<KeptBaseline> {
  const keys = await expectedKeys(options);
  if (!keys) throw new Failure({ code: 'cli.local-gate.needs-key' });
  const texts: AttachedText[] = [];
  const file = await verifyFile(path, keys, (text) => text.kind === 'case' && texts.push(text));
  if (statusOf(file) !== 'verified' || !('core' in file))
    throw new Failure({ code: 'cli.local-gate.not-verified', params: { path } }, [
      { code: `evidence.status.${statusOf(file)}` },
      ...file.problems,
    ]);
  const cases: KeptBaseline['cases'] = new Map();
  for (const { list, row, text } of texts) {
    const name = file.core.testSets[list]?.name ?? '';
    const own = cases.get(name) ?? [];
    own[row] = JSON.parse(text) as Case;
    cases.set(name, own);
  }
  return { core: file.core, cases, isAccepted: options.acceptCases !== undefined };
}
