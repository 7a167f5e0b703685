import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { type DecisionView, EtterprovError, type Gate, type GateView, NewGate, parse, SpecQuery } from '#contracts';
import { Database, type Transaction } from '#database';
import { JUDGE_PROMPT_VERSION, judgeNamed, whyUnpassable } from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { problemsWithJudgeName } from '../judging/index.ts';
import { linkTestSets } from '../runs/index.ts';
import { findService, lockService, Specs } from '../services/index.ts';
import { Configuration, unknownEnvironment } from '../setup/index.ts';
import { caseKinds, holdTestSets, latestVersion } from '../test-sets/index.ts';
import { Decider } from './decider.ts';
import { currentGate, GateRow } from './entities.ts';
import { decisionView } from './views.ts';

@Injectable()
export class Gates {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly specs: Specs,
    private readonly decider: Decider,
  ) {}

  /** Makes a new version of the gate, unless it is the same as the current one. */
  async save(caller: Caller, service: string, request: NewGate): Promise<GateView> {
    demand(caller, 'manage-gates');
    const written = parse(NewGate, request, 'invalid-gate');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await lockService(transaction, service);
      const current = await currentGate(transaction, service);
      if (written.basedOn !== undefined && written.basedOn !== (current?.version ?? 0))
        throw new EtterprovError('edited-meanwhile');
      const gate = this.gateOf(written, current?.gate);
      if (JSON.stringify(gate) !== JSON.stringify(current?.gate)) {
        const testSets = [...new Set(gate.rules.map(({ testSet }) => testSet))];
        await holdTestSets(transaction, testSets);
        const version = (current?.version ?? 0) + 1;
        await transaction.insert(GateRow, { service, version, gate, testSets, createdBy: caller.actor });
        await linkTestSets(transaction, service, testSets);
        await audit(transaction, caller, {
          action: 'gate-saved',
          subject: { service },
          details: { gateVersion: version, ...gate },
        });
      }
      return this.view(transaction, caller, service);
    });
  }

  async get(caller: Caller, service: string): Promise<GateView> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      return this.view(transaction, caller, service);
    });
  }

  /** May this spec be published? */
  async decide(caller: Caller, service: string, query: SpecQuery = {}): Promise<DecisionView> {
    demand(caller, 'view');
    const spec = await this.specs.find(caller.tenant, service, parse(SpecQuery, query).specHash);
    const decision = await this.database.inTenant(caller.tenant, (transaction) =>
      this.decider.decide(transaction, service, spec),
    );
    return decisionView(caller, decision);
  }

  private gateOf({ rules, environment, adoptedJudge: judge }: z.output<typeof NewGate>, current?: Gate): Gate {
    const { settings } = this.configuration;
    // A judge that was adopted may stay so after the host has dropped it.
    const isNewJudge = judge && judge.model !== current?.adoptedJudge?.model;
    const gate: Gate = {
      rules,
      environment: environment ?? settings.environments[0],
      adoptedJudge: judge && {
        model: judgeNamed(judge.model),
        promptVersion: judge.promptVersion ?? JUDGE_PROMPT_VERSION,
      },
    };
    const problems = [
      ...unknownEnvironment(settings, gate.environment),
      ...(isNewJudge ? problemsWithJudgeName(settings, judge.model) : []),
    ];
    if (problems.length > 0) throw new EtterprovError('invalid-gate', {}, problems);
    return gate;
  }

  private async view(transaction: Transaction, caller: Caller, service: string): Promise<GateView> {
    const row = await currentGate(transaction, service);
    const gate = row?.gate ?? this.gateOf({ rules: [] });
    const warnings: GateView['warnings'] = [];
    for (const testSet of row?.testSets ?? []) {
      const version = await latestVersion(transaction, testSet);
      const cases = version ? await caseKinds(transaction, version.id) : [];
      for (const [index, rule] of gate.rules.entries()) {
        const warning = rule.testSet === testSet && whyUnpassable(rule, cases);
        if (warning) warnings.push({ ...reasonFor(caller, warning), rule: index });
      }
    }
    return {
      ...gate,
      warnings,
      version: row?.version ?? null,
      createdBy: row?.createdBy ?? null,
      createdAt: row?.createdAt.toISOString() ?? null,
    };
  }
}
