import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-http';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import { MeterProvider, PeriodicExportingMetricReader } from '@opentelemetry/sdk-metrics';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { randomUUID } from 'node:crypto';

/** Providers that send to an OTLP/HTTP collector. Shutting them down sends what is left. */
export function exportTo(endpoint: string): { tracerProvider: TracerProvider; meterProvider: MeterProvider } {
  const url = (signal: string): string => `${endpoint.replace(/\/$/, '')}/v1/${signal}`;
  const resource = defaultResource().merge(
    resourceFromAttributes({ 'service.name': 'etterprov', 'service.instance.id': randomUUID() }),
  );
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const spans = new BatchSpanProcessor({ exporter: new OTLPTraceExporter({ url: url('traces') }) });
  const metrics = new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter({ url: url('metrics') }) });
  return {
    tracerProvider: new TracerProvider({ resource, spanProcessors: [spans] }),
    meterProvider: new MeterProvider({ resource, readers: [metrics] }),
  };
}
