import { WebhookList } from '../api/webhooks.ts';
import type { RouteGroup } from './route.ts';

export const WEBHOOK_ROUTES = {
  name: 'Webhooks',
  tag: 'Webhooks',
  routes: {
    'GET /webhooks': {
      id: 'list',
      summary: "List the webhooks that get the tenant's events, and whether they get through",
      needs: 'view',
      reply: WebhookList,
    },
  },
} satisfies RouteGroup;
