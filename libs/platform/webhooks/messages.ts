import type { EventType, WebhookSettings } from '#contracts';
import { formatShare, type Language, translate } from '#i18n';
import type { EvalEvent } from '../events/index.ts';

/** All that may leave the installation. People's reasons are not here, since they may quote a case or name a citizen. */
const SENT = [
  'type',
  'tenant',
  'service',
  'specHash',
  'version',
  'actor',
  'verdict',
  'inUse',
  'run',
  'evaluation',
  'testSet',
  'state',
  'stop',
  'counts',
  'alarm',
  'kind',
  'since',
  'rate',
  'simulated',
] as const;

export type SentEvent = {
  [Type in EventType]: Pick<EvalEvent<Type>, (typeof SENT)[number] & keyof EvalEvent<Type>>;
}[EventType];

export interface Form {
  format: WebhookSettings['format'];
  language: Language;
  portalUrl?: string;
}

export function sentEvent(event: EvalEvent): SentEvent {
  return Object.fromEntries(Object.entries(event).filter(([name]) => SENT.some((sent) => sent === name))) as SentEvent;
}

export function bodyOf(event: SentEvent, at: Date, { format, language, portalUrl }: Form): object {
  const link =
    portalUrl &&
    `${portalUrl.replace(/\/?(#.*)?$/, '/')}#/${[event.tenant, ...pageOf(event)].map(encodeURIComponent).join('/')}`;
  if (format === 'chat') return chatMessage(language, event, link);
  const { type, ...data } = event;
  return { type, timestamp: at.toISOString(), data: { ...data, link } };
}

/** Slack reads `text`, and Teams reads the card. A text run has no Markdown, as a text block would. */
function chatMessage(language: Language, event: SentEvent, link?: string): object {
  const lines = [
    translate(language, `webhooks.title.${event.type}`, { tenant: event.tenant, service: event.service }),
    ...sentencesOf(language, event),
  ].map((line) => line.replaceAll(/\s+/g, ' '));
  const text = [...lines, ...(link ? [link] : [])]
    .join('\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: lines.map((line, index) => ({
      type: 'RichTextBlock',
      inlines: [{ type: 'TextRun', text: line, weight: index === 0 ? 'Bolder' : 'Default' }],
    })),
    actions: link ? [{ type: 'Action.OpenUrl', title: translate(language, 'webhooks.open'), url: link }] : [],
  };
  return {
    type: 'message',
    text,
    mrkdwn: false,
    attachments: [
      { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content, fallback: text },
    ],
  };
}

function pageOf(event: SentEvent): (string | number)[] {
  if (event.type === 'run-finished') return ['runs', event.run];
  return ['services', event.service, ...(event.type === 'alarm-raised' ? ['watch'] : ['versions', event.version])];
}

function sentencesOf(language: Language, event: SentEvent): string[] {
  const t = translate.bind(null, language);
  switch (event.type) {
    case 'run-finished': {
      const {
        testSet,
        state,
        counts: { passed, total },
      } = event;
      return [t('webhooks.run', { testSet, state: t(`runs.state.${state}`), passed, total })];
    }
    case 'version-published': {
      const { version, actor, verdict } = event;
      return [
        t('webhooks.published', { version, actor }),
        t(verdict === 'pass' ? 'webhooks.passed' : 'webhooks.not-passed'),
      ];
    }
    case 'gate-overridden':
      return [t('webhooks.overridden', { version: event.version, actor: event.actor })];
    case 'version-withdrawn':
      return [
        t('webhooks.withdrawn', { version: event.version, actor: event.actor }),
        event.inUse === null ? t('statements.none-in-use') : t('statements.in-use', { version: event.inUse }),
      ];
    case 'alarm-raised': {
      const { kind, testSet, rate, since } = event;
      const rates = rate && { was: formatShare(language, rate.was), now: formatShare(language, rate.now) };
      return [
        t(`webhooks.alarm.${kind}`),
        ...(rates ? [t('webhooks.alarm.rate', rates)] : []),
        ...(event.simulated ? [t('watch.notice.simulated')] : []),
        ...(testSet ? [t('webhooks.alarm.test-set', { testSet })] : []),
        t('webhooks.alarm.since', { time: `${since.slice(0, 16).replace('T', ' ')} UTC` }),
      ];
    }
  }
}
