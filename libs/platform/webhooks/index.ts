import type { Feature } from '../setup/index.ts';
import { Courier } from './courier.ts';
import { WebhooksController } from './webhooks.controller.ts';
import { Webhooks } from './webhooks.ts';

export const webhooks: Feature = { providers: [Webhooks, Courier], controllers: [WebhooksController] };
