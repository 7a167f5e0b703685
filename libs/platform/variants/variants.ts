import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { z } from 'zod';
import {
  ModelVariant,
  parse,
  type ProposedVariants,
  RuleVariant,
  type VariantPreview,
  VariantRequest,
} from '#contracts';
import { Database } from '#database';
import { pacer } from '#formats';
import { ruleVariant } from '#rules';
import type { Caller } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { addProposals, demandFor, type NewProposal, ProposalTasks, type Work } from '../proposals/index.ts';
import { batchesOf, VersionWriter } from '../test-sets/index.ts';
import { askForVariants, modelWork, proposalOf } from './model-work.ts';
import { originalsOf } from './originals.ts';

/** On the embedded database, another tenant's request waits for a batch at each of its transactions. */
const PROPOSALS_A_BATCH = 50;

interface Plan {
  originals: number;
  byRule: NewProposal[];
  work?: Work;
}

/** Proposes variants of open cases. An original gets at most one of each kind, so asking again fills in what is lacking. */
@Injectable()
export class Variants implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
    private readonly tasks: ProposalTasks,
  ) {}

  onModuleInit(): void {
    this.tasks.register('variants', askForVariants);
  }

  async preview(caller: Caller, testSet: string, request: VariantRequest): Promise<VariantPreview> {
    demandFor(caller, testSet, 'view');
    const settings = parse(VariantRequest, request);
    const { originals, byRule, work } = await this.plan(caller, testSet, settings);
    return {
      originals,
      byRule: byRule.length,
      task: work ? await this.tasks.preview(caller, testSet, settings, work) : null,
    };
  }

  /** The task goes first, so that nothing is proposed if it is refused. */
  async propose(caller: Caller, testSet: string, request: VariantRequest): Promise<ProposedVariants> {
    demandFor(caller, testSet, 'manage');
    const settings = parse(VariantRequest, request);
    const { byRule, work } = await this.plan(caller, testSet, settings);
    const task = work ? await this.tasks.start(caller, testSet, settings, work) : null;
    const inTenant = this.database.forTenant(caller.tenant);
    let proposed = 0;
    for (const batch of batchesOf(byRule, PROPOSALS_A_BATCH))
      proposed += await inTenant((transaction) => addProposals(transaction, testSet, batch));
    const entry = {
      action: 'variants-proposed',
      subject: { testSet },
      details: { proposed, seed: settings.seed },
    } as const;
    if (proposed > 0) await inTenant((transaction) => audit(transaction, caller, entry));
    return { proposed, task };
  }

  private async plan(
    caller: Caller,
    testSet: string,
    { kinds, seed, ...choice }: z.output<typeof VariantRequest>,
  ): Promise<Plan> {
    await this.writer.refuseIfClosed(caller, testSet);
    const originals = await originalsOf(this.database.forTenant(caller.tenant), caller, testSet, choice);
    const pace = pacer();
    const byRule: NewProposal[] = [];
    for (const { testCase, has } of originals) {
      for (const kind of RuleVariant.options.filter((each) => kinds.includes(each) && !has.has(each))) {
        await pace();
        const variant = ruleVariant(testCase, kind, seed);
        if (variant) byRule.push(proposalOf(variant, testCase));
      }
    }
    const byModel = ModelVariant.options.filter((kind) => kinds.includes(kind));
    return { originals: originals.length, byRule, work: modelWork(originals, byModel) };
  }
}
