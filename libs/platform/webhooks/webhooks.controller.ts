import { WEBHOOK_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Webhooks } from './webhooks.ts';

export const WebhooksController = controller(WEBHOOK_ROUTES, [Webhooks], (webhooks) => ({
  'GET /webhooks': (caller) => webhooks.list(caller),
}));
