import type { NewGate, RunView, Settings } from '#contracts';
import {
  type Caller,
  Documents,
  Gates,
  LabelImports,
  Listings,
  OptimiserSettings,
  Publishing,
  Runs,
  Services,
  TestSetLinks,
  TestSets,
} from '#platform';
import { refuseOtherSites } from '../http/loopback.ts';
import { Server } from '../http/server.ts';
import { CASES } from './cases.ts';
import { addVariants, proposeRobustness } from './equal-treatment.ts';
import { FaqSearch } from './faq-search.ts';
import { INVENTIVE } from './inventive-search.ts';
import { MODEL_LABELS } from './labels.ts';
import { accessByRole, PUBLISHER, switchRole } from './roles.ts';
import { addSearchInUse } from './search-in-use.ts';
import { ASSISTANT } from './simulated-assistant.ts';
import { HANDBOOK } from './simulated-drafter.ts';
import { startSimulatedJudge } from './simulated-judge.ts';

const SERVICE = 'faq-search';
const TEST_SET = 'innbyggere';

const SPECS = {
  basic: { kind: 'faq-search', stemming: false, weighting: false },
  improved: { kind: 'faq-search', stemming: true, weighting: true },
};

const RULES: NewGate['rules'] = [
  { testSet: TEST_SET, kind: 'threshold', min: 0.5, basis: 'observed' },
  { testSet: TEST_SET, kind: 'no-regression', margin: 0.05 },
  { testSet: TEST_SET, kind: 'threshold', min: 0.8, advisory: true },
];

/** A server on loopback that asks for no key, with a service and a test set of its own. */
export class Demo {
  /** The judge is simulated unless the settings name real ones. */
  static async start(settings: Settings, folder: string, port: number): Promise<Demo> {
    const judge = settings.judges.length === 0 ? await startSimulatedJudge(settings) : undefined;
    try {
      const server = await Server.create(
        {
          ...(judge?.settings ?? settings),
          database: { folder },
          resolveAccess: (request) => accessByRole(request, judge !== undefined),
        },
        { providers: [FaqSearch], middleware: [refuseOtherSites, switchRole] },
      );
      await server.listen('127.0.0.1', port, { orAnyPort: true });
      return new Demo(server, { ...PUBLISHER, language: settings.language }, judge);
    } catch (error) {
      await judge?.close();
      throw error;
    }
  }

  private constructor(
    readonly server: Server,
    readonly caller: Caller,
    private readonly simulatedJudge?: { close(): Promise<void> },
  ) {}

  get isJudgeSimulated(): boolean {
    return this.simulatedJudge !== undefined;
  }

  /** Starts a run of this version. What a visitor has changed since the first start stays as it is. */
  async run(version: keyof typeof SPECS): Promise<RunView> {
    const { server, caller } = this;
    const { items } = await server.get(Services).list(caller);
    if (items.length === 0) {
      await server.get(TestSets).save(caller, TEST_SET, CASES);
      await server.get(Services).saveDraft(caller, SERVICE, { spec: SPECS.improved });
      await this.giveTitles(
        { service: SERVICE, testSet: TEST_SET },
        'Søk i ofte stilte spørsmål',
        'Spørsmål fra innbyggere',
      );
      await server.get(Gates).save(caller, SERVICE, { rules: RULES });
      if (this.isJudgeSimulated) {
        await this.addAssistant();
        await this.addInventive();
      }
      await server
        .get(Documents)
        .upload(caller, HANDBOOK.testSet, { filename: HANDBOOK.filename, bytes: Buffer.from(HANDBOOK.text) });
      await addSearchInUse(server, caller);
      await addVariants(server, caller, SERVICE);
      await proposeRobustness(server, caller, this.isJudgeSimulated ? ASSISTANT.service : SERVICE);
    }
    const { specHash } = await server.get(Services).saveSpec(caller, SERVICE, { spec: SPECS[version] });
    // The judge's reasons are stored, so they are in the language of the answers, whichever the terminal has.
    return server.get(Runs).start(caller, SERVICE, { testSet: TEST_SET, specHash, language: 'nb' });
  }

  /** Makes this the first version if it passes, so that the visitor has a draft to compare with it and publish. */
  async publishIfFirst({ specHash }: RunView): Promise<void> {
    const { server, caller } = this;
    const { baselineVersion, verdict } = await server.get(Gates).decide(caller, SERVICE, { specHash });
    if (baselineVersion === null && verdict === 'pass')
      await server.get(Publishing).publish(caller, SERVICE, { specHash });
  }

  /** For a run of the improved version. The labels no longer fit once a visitor has changed or erased a case. */
  async addLabels({ id, state, counts, provenance }: RunView): Promise<void> {
    if (state !== 'completed' || provenance.testSetVersion !== 1 || counts.errored > 0) return;
    await this.server.get(LabelImports).upload(this.caller, id, {
      bytes: Buffer.from(MODEL_LABELS),
      filename: 'labels.csv',
      madeBy: 'model',
      source: 'Claude',
    });
  }

  private async addAssistant(): Promise<void> {
    const { server, caller } = this;
    const { service, testSet, spec, cases } = ASSISTANT;
    await server.get(TestSets).save(caller, testSet, cases);
    await server.get(Services).saveDraft(caller, service, { spec });
    await this.giveTitles(ASSISTANT, 'Simulert assistent', 'Spørsmål til assistenten');
    await server.get(TestSetLinks).add(caller, service, testSet);
    await server.get(OptimiserSettings).set(caller, service, { enabled: true });
  }

  private async addInventive(): Promise<void> {
    const { server, caller } = this;
    const { service, testSet, spec, file } = INVENTIVE;
    await server
      .get(TestSets)
      .upload(caller, testSet, { filename: 'cases.json', bytes: Buffer.from(JSON.stringify(file)) });
    await server.get(Services).saveDraft(caller, service, { spec });
    await this.giveTitles(INVENTIVE, 'Simulert skribent som dikter opp tall', 'Tro mot kildene');
    await server.get(TestSetLinks).add(caller, service, testSet);
    await server.get(Runs).start(caller, service, { testSet, language: 'nb' });
  }

  private async giveTitles(
    names: { service: string; testSet: string },
    ofService: string,
    ofTestSet: string,
  ): Promise<void> {
    const listings = this.server.get(Listings);
    await listings.change(this.caller, { service: names.service }, { title: ofService });
    await listings.change(this.caller, { testSet: names.testSet }, { title: ofTestSet });
  }

  async close(): Promise<void> {
    await this.server.close();
    await this.simulatedJudge?.close();
  }
}
