import { otlpReplyWith } from '../api/otlp.ts';
import type { RouteGroup } from './route.ts';

export const OTLP_ROUTES = {
  name: 'Otlp',
  tag: 'Watches',
  routes: {
    'POST /otlp/v1/traces': {
      id: 'traces',
      summary: "Send live answers as spans, in OpenTelemetry's conventions for generative AI",
      needs: 'report',
      reply: otlpReplyWith('rejectedSpans'),
    },
    'POST /otlp/v1/logs': {
      id: 'logs',
      summary: "Send live answers as log events, in OpenTelemetry's conventions for generative AI",
      needs: 'report',
      reply: otlpReplyWith('rejectedLogRecords'),
    },
  },
} satisfies RouteGroup;
