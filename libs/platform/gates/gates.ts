import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import {
  type AcceptanceView,
  DecisionQuery,
  type DecisionView,
  EtterprovError,
  type Gate,
  type GateView,
  NewAcceptance,
  NewGate,
  parse,
  type Regressions,
  type Rule,
} from '#contracts';
import { Database, type Transaction } from '#database';
import type { Message } from '#i18n';
import { isPrecision, judgeNamed, judgePromptVersion, regressedCases, testSetsOf, whyUnpassable } from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { problemsWithJudgeName } from '../judging/index.ts';
import { MeteredCalls } from '../model-policy/index.ts';
import { linkTestSets } from '../runs/index.ts';
import { findService, lockService, refuseIfArchived, Specs } from '../services/index.ts';
import { Configuration, unknownEnvironment } from '../setup/index.ts';
import { caseGroups, caseKinds, findVersion, holdTestSets, latestVersion } from '../test-sets/index.ts';
import { ControlJudging } from './control-judging.ts';
import { Decider } from './decider.ts';
import { currentGate, GateRow } from './entities.ts';
import { subjectOf } from './gate-on-runs.ts';
import { idsAt, liveDecisionView } from './views.ts';

/** Someone is waiting for the reply. */
const CONTROLS_MS = 45_000;

const MOST_REGRESSIONS = 100;

@Injectable()
export class Gates {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly specs: Specs,
    private readonly decider: Decider,
    private readonly judging: ControlJudging,
    private readonly meteredCalls: MeteredCalls,
  ) {}

  /** Makes a new version of the gate, unless it is the same as the current one. */
  async save(caller: Caller, service: string, request: NewGate): Promise<GateView> {
    demand(caller, 'manage-gates');
    const written = parse(NewGate, request, 'invalid-gate');
    const saved = await this.database.inTenant(caller.tenant, async (transaction) => {
      await lockService(transaction, service);
      const current = await currentGate(transaction, service);
      if (written.basedOn !== undefined && written.basedOn !== (current?.version ?? 0))
        throw new EtterprovError('edited-meanwhile');
      const gate = this.gateOf(written, current?.gate);
      if (JSON.stringify(gate) !== JSON.stringify(current?.gate)) {
        const testSets = testSetsOf(gate);
        await holdTestSets(transaction, testSets);
        await refuseIfArchived(transaction, ...testSets.map((testSet) => ({ testSet })));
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
    // A run tries the controls only of a gate that is there, and the first gate often comes after the first run.
    await this.tryControls(caller.tenant, service, (await this.specs.find(caller.tenant, service)).hash);
    return saved;
  }

  async get(caller: Caller, service: string): Promise<GateView> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      return this.view(transaction, caller, service);
    });
  }

  /** May this spec be published? */
  async decide(caller: Caller, service: string, query: DecisionQuery = {}): Promise<DecisionView> {
    demand(caller, 'view');
    const { specHash, branch } = parse(DecisionQuery, query);
    const spec = await this.specs.find(caller.tenant, service, specHash);
    return this.database.inTenant(caller.tenant, async (transaction) =>
      liveDecisionView(transaction, caller, await this.decider.decide(transaction, service, spec, branch)),
    );
  }

  /** Against the results that a no-regression rule compares with, whether or not the gate has one. */
  async regressions(caller: Caller, service: string, query: DecisionQuery = {}): Promise<Regressions> {
    demand(caller, 'view');
    const { specHash, branch } = parse(DecisionQuery, query);
    const spec = await this.specs.find(caller.tenant, service, specHash);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const subject = await subjectOf(transaction, { service, specHash: spec.hash, branch });
      const comparisons = subject ? await this.decider.comparisons(transaction, subject, spec) : [];
      const items: Regressions['items'] = [];
      for (const { version, run, measurer } of comparisons) {
        const { compared, regressed } = regressedCases(measurer);
        const worst = regressed.slice(0, MOST_REGRESSIONS);
        const positions = worst.map(({ position }) => position);
        const ids = await idsAt(transaction, caller, version.id, positions);
        const cases = worst.map(({ baseline, candidate }, index) => ({ case: ids[index] ?? '', baseline, candidate }));
        items.push({ testSet: version.testSet, run, compared, regressed: regressed.length, cases });
      }
      return { items };
    });
  }

  /** Lets the cases of a version count for the service, although the change turned a verdict or took away a failure. */
  async accept(caller: Caller, service: string, request: NewAcceptance): Promise<AcceptanceView> {
    demand(caller, 'manage-gates');
    const { testSet, version: named, reason } = parse(NewAcceptance, request);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await lockService(transaction, service);
      const { version } = await findVersion(transaction, testSet, named);
      const acceptedAt = await transaction.value<Date>(
        `INSERT INTO case_acceptances (service, test_set, version, reason, accepted_by) VALUES ($1, $2, $3, $4, $5)
         RETURNING accepted_at`,
        [service, testSet, version, JSON.stringify(reason), caller.actor],
      );
      await audit(transaction, caller, { action: 'cases-accepted', subject: { service, testSet, version }, reason });
      return { testSet, version, reason, acceptedBy: caller.actor, acceptedAt: acceptedAt.toISOString() };
    });
  }

  /** Tries the judges of a spec's runs on the gate's controls, where no run has done so, and decides again. */
  async runControls(caller: Caller, service: string, query: DecisionQuery = {}): Promise<DecisionView> {
    demand(caller, 'run');
    demand(caller, 'view');
    const { specHash, branch } = parse(DecisionQuery, query);
    const { hash } = await this.specs.find(caller.tenant, service, specHash);
    await this.database.inTenant(caller.tenant, (transaction) => refuseIfArchived(transaction, { service }));
    await this.tryControls(caller.tenant, service, hash, branch);
    return this.decide(caller, service, { specHash: hash, branch });
  }

  private async tryControls(tenant: string, service: string, specHash: string, branch?: string): Promise<void> {
    const trials = await this.database.inTenant(tenant, async (transaction) => {
      const subject = await subjectOf(transaction, { service, specHash, branch });
      return subject ? this.decider.trials(transaction, subject) : [];
    });
    const signal = AbortSignal.timeout(CONTROLS_MS);
    for (const { cases, judges } of trials) {
      for (const judge of judges) {
        const ledger = await this.judging.judge(tenant, cases, judge, signal);
        if (ledger.length > 0) await this.meteredCalls.record(tenant, { service, purpose: 'judges', ledger });
      }
    }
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
        promptVersion: judge.promptVersion ?? judgePromptVersion(),
      },
    };
    const problems = [
      ...unknownEnvironment(settings, gate.environment),
      ...rules.flatMap(problemsWithRule),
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
      const groups = version ? await caseGroups(transaction, version.id) : [];
      for (const [index, rule] of gate.rules.entries()) {
        const warning = rule.testSet === testSet && whyUnpassable(rule, cases, groups);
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

/** Two versions give a class to different cases, and on those that they share they are always equally right. */
function problemsWithRule({ kind, metric }: Rule, index: number): Message[] {
  const isUnfit = kind !== 'threshold' && isPrecision(metric);
  return isUnfit ? [{ code: 'gates.precision-not-paired', at: { path: `rules[${index}].metric` } }] : [];
}
