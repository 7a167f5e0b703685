import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Label, type LiveAnswer, Name } from '#contracts';
import { Database } from '#database';
import {
  type OtlpContents,
  type OtlpRequest,
  pacer,
  readOtlp,
  type TracedAnswer,
  type TracePart,
  withParts,
} from '#formats';
import { DAY_MS, listsBy, liveCase } from '#rules';
import { type Caller, demand } from '../../access/index.ts';
import { Schedules } from '../../jobs/index.ts';
import { Configuration, sha256 } from '../../setup/index.ts';
import { areLocked, batchesOf } from '../../test-sets/index.ts';
import { type Incoming, Intake, type LiveWatch } from '../live/intake.ts';
import { sampled } from '../live/sampling.ts';
import { bytesOfAnswer } from '../live/size.ts';
import { expireParts, HeldParts, hold } from './held-parts.ts';
import { type Cause, Losses } from './losses.ts';

/** Each may grow to the limit on an answer once it has its passages. */
const ANSWERS_AT_ONCE = 100;
const HOUR_MS = 3_600_000;

interface Task extends LiveWatch {
  caller: Caller;
  losses: Losses;
}

/** Makes live answers of OpenTelemetry's exports. All of it can be repeated, so an exporter may send one again. */
@Injectable()
export class OtlpReceiver implements OnModuleInit {
  /** When each watch last got messages in log events. */
  private readonly loggedAt = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly intake: Intake,
    private readonly schedules: Schedules,
  ) {}

  onModuleInit(): void {
    this.schedules.add('Expiry of parts of traces', async (tenant, isStopping) => {
      while (!isStopping() && (await this.database.inTenant(tenant, expireParts)));
    });
  }

  async receive(caller: Caller, request: OtlpRequest): Promise<Losses> {
    demand(caller, 'report');
    const { answers, parts, rejections } = await readOtlp(request, this.configuration.settings.limits);
    const [all, losses] = [[...answers, ...parts, ...rejections], new Losses()];
    const watches = await this.watchesOf(caller.tenant, [...new Set(all.map(({ service }) => service))]);
    for (const each of all) if (!watches.has(each.service)) losses.add(each, 'no-watch');
    for (const each of request.signal === 'logs' ? [...answers, ...parts] : []) {
      const id = watches.get(each.service)?.watch.id;
      if (id && each.input) this.loggedAt.set(id, Date.now());
    }
    for (const each of rejections) {
      const id = watches.get(each.service)?.watch.id;
      if (id && !(request.signal === 'traces' && each.cause === 'no-content' && this.usesLogs(id)))
        losses.add(each, each.cause);
    }

    // An exporter soon gives up, so one service that is behind must not keep the others' answers out.
    const errors: unknown[] = [];
    for (const [service, { watch, live }] of watches) {
      // A question comes before its answer, and must not be stored unless that will be. They share only the trace.
      const isDrawn = (each: { service: string; trace: string }): boolean =>
        each.service === service && sampled(watch.seed, each.trace, live.share).isSampled;
      await this.take(
        { caller, watch, live, losses },
        { answers: answers.filter(isDrawn), parts: parts.filter(isDrawn) },
      ).catch((error: unknown) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
    return losses;
  }

  /** Its spans then lack content by design, and a warning at each export would hide the ones that matter. */
  private usesLogs(watch: string): boolean {
    return (this.loggedAt.get(watch) ?? 0) > Date.now() - HOUR_MS;
  }

  private async watchesOf(tenant: string, services: string[]): Promise<Map<string, LiveWatch>> {
    const names = services.filter((name) => Name.safeParse(name).success);
    const watches = names.length > 0 ? await this.intake.watchesOf(tenant, names) : [];
    return new Map(watches.map((each) => [each.watch.service, each]));
  }

  private async take(task: Task, { answers, parts }: Omit<OtlpContents, 'rejections'>): Promise<void> {
    const { caller, watch } = task;
    const { answerBytes } = this.configuration.settings.limits;
    const [held, inTenant, pace] = [new HeldParts(watch), this.database.forTenant(caller.tenant), pacer()];
    const partsHere = listsBy(parts, ({ trace }) => trace);
    const answered = new Set(answers.map(({ trace }) => trace));

    // First, since their answers may come while this export is under way, or waits to be sent again.
    await this.holdAll(
      task,
      parts.filter(({ trace }) => !answered.has(trace)),
    );
    for (const batch of batchesOf(answers, ANSWERS_AT_ONCE)) {
      const earlier = await inTenant((transaction) => held.find(transaction, batch, 2 * answerBytes));
      const whole: Incoming[] = [];
      for (const answer of batch) {
        const found = earlier(answer);
        const taken = this.liveAnswerOf(task, withParts(answer, [...found, ...(partsHere.get(answer.trace) ?? [])]));
        if (taken) whole.push({ ...taken, isLocked: found.some(({ isLocked }) => isLocked) });
        await pace();
      }
      if (whole.length > 0) await this.intake.keep(caller.tenant, task, whole, { areDrawn: true });
    }
    // Afterwards, or the answers here would find their passages twice.
    await this.holdAll(
      task,
      parts.filter(({ trace }) => answered.has(trace)),
    );
  }

  private async holdAll({ caller, watch, live }: Task, parts: TracePart[]): Promise<void> {
    if (parts.length === 0) return;
    const inTenant = this.database.forTenant(caller.tenant);
    const questions = parts.map(({ input = '' }) => liveCase(live, { input }));
    const locked = await inTenant((transaction) => areLocked(transaction, questions));
    const sealed = await new HeldParts(watch).seal(
      parts.map((part, index) => ({ ...part, isLocked: Boolean(part.input) && locked[index] })),
    );
    await inTenant((transaction) => hold(transaction, sealed));
  }

  private liveAnswerOf({ live, losses }: Task, answer: TracedAnswer): LiveAnswer | undefined {
    const { input, output, sources, refused, model, at = Date.now() } = answer;
    const { answerBytes } = this.configuration.settings.limits;
    const lost = (cause: Cause): undefined => {
      losses.add(answer, cause, { max: answerBytes, days: live.days });
    };
    if (input === undefined) return lost(output === undefined ? 'no-content' : 'no-question');
    if (bytesOfAnswer({ input, output: output ?? '', sources }) > answerBytes) return lost('too-long');
    if (at <= Date.now() - live.days * DAY_MS) return lost('too-old');
    return {
      id: `${answer.trace}-${sha256(answer.id).slice(0, 16)}`,
      input,
      // The question was captured, so an answer without words was an empty one.
      output: output ?? '',
      sources: sources.length > 0 ? sources : undefined,
      refused: refused || undefined,
      model: Label.safeParse(model).data,
      at: new Date(at).toISOString(),
    };
  }
}
