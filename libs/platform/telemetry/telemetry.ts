import { Injectable } from '@nestjs/common';
import type { Attributes, Counter, Histogram, Span, SpanStatusCode, Tracer } from '@opentelemetry/api';
import type { Outcome } from '#contracts';
import type { Completion } from '#models';
import { EvalEvents } from '../events/index.ts';
import { Configuration, VERSION } from '../setup/index.ts';

const ERROR: SpanStatusCode.ERROR = 2;

const CALL_SECONDS = [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25, 50, 100, 250];

interface RunNames {
  tenant: string;
  service: string;
}

/** Spans and metrics for the host's OpenTelemetry providers, if it gives any. They hold names, ids and figures only. */
@Injectable()
export class Telemetry {
  private readonly tracer?: Tracer;
  private readonly attempts?: Counter;
  private readonly tokens?: Counter;
  private readonly callSeconds?: Histogram;

  constructor({ telemetry }: Configuration, events: EvalEvents) {
    this.tracer = telemetry.tracerProvider?.getTracer('etterprov', VERSION);
    const meter = telemetry.meterProvider?.getMeter('etterprov', VERSION);
    this.attempts = meter?.createCounter('etterprov.attempts');
    this.tokens = meter?.createCounter('etterprov.model.tokens');
    this.callSeconds = meter?.createHistogram('etterprov.model.duration', {
      unit: 's',
      advice: { explicitBucketBoundaries: CALL_SECONDS },
    });
    const runs = meter?.createCounter('etterprov.runs');
    if (runs) events.on('run-finished', (run) => runs.add(1, { ...namesOf(run), 'etterprov.state': run.state }));
  }

  /** Each attempt is a trace of its own, since a run's would be too large to open. */
  attempt(
    { run, position, repetition, ...names }: RunNames & { run: string; position: number; repetition: number },
    make: () => Promise<Outcome | undefined>,
  ): Promise<unknown> {
    const place = { 'etterprov.run': run, 'etterprov.position': position, 'etterprov.repetition': repetition };
    return this.inSpan(
      'etterprov.attempt',
      { root: true, attributes: { ...namesOf(names), ...place } },
      async (span) => {
        const outcome = await make();
        if (!outcome) return;
        span?.setAttribute('etterprov.outcome', outcome);
        if (outcome === 'errored') span?.setStatus({ code: ERROR });
        this.attempts?.add(1, { ...namesOf(names), 'etterprov.outcome': outcome });
      },
    );
  }

  /** Its retries are part of it. */
  modelCall(model: string, complete: () => Promise<Completion>): Promise<Completion> {
    const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': model };
    return this.inSpan(`chat ${model}`, { attributes }, async (span) => {
      const start = performance.now();
      const completion = await complete();
      const failure = completion.ending === 'failed' ? { 'error.type': completion.failure } : undefined;
      span?.setAttributes({ 'gen_ai.response.model': completion.calls.at(-1)?.servedModel, ...failure });
      if (failure) span?.setStatus({ code: ERROR });
      this.callSeconds?.record((performance.now() - start) / 1000, { ...attributes, ...failure });
      for (const { usage: { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } = {} } of completion.calls) {
        this.tokens?.add(input + cacheRead + cacheWrite, { ...attributes, 'gen_ai.token.type': 'input' });
        this.tokens?.add(output, { ...attributes, 'gen_ai.token.type': 'output' });
      }
      return completion;
    });
  }

  private inSpan<Result>(
    name: string,
    options: { root?: boolean; attributes: Attributes },
    work: (span?: Span) => Promise<Result>,
  ): Promise<Result> {
    return this.tracer?.startActiveSpan(name, options, (span) => work(span).finally(() => span.end())) ?? work();
  }
}

function namesOf({ tenant, service }: RunNames): Attributes {
  return { 'etterprov.tenant': tenant, 'etterprov.service': service };
}
