import { AlarmQuery, AlarmView, NewAcknowledgement } from '../api/alarms.ts';
import { pageOf, Problem } from '../api/common.ts';
import { LiveAnswerQuery, LiveAnswerView, NewLiveAnswers, TakenAnswers } from '../api/live-answers.ts';
import { HistoryQuery, NewWatch, WatchHistory, WatchView } from '../api/watches.ts';
import type { RouteGroup } from './route.ts';

export const WATCH_ROUTES = {
  name: 'Watches',
  tag: 'Watches',
  routes: {
    'POST /services/:service/watch/tests': {
      id: 'testNow',
      summary: 'Run the scheduled tests now, unless they are under way',
      needs: 'run',
      status: 202,
      reply: WatchView,
    },
    'GET /services/:service/watch/history': {
      id: 'history',
      summary: 'Read the quality over time, with releases and alarms',
      needs: 'view',
      query: HistoryQuery,
      reply: WatchHistory,
    },
    'POST /services/:service/live-answers': {
      id: 'sendAnswers',
      summary: 'Send answers that the service has given in use',
      needs: 'report',
      body: NewLiveAnswers,
      status: 202,
      refusal: { status: 429, description: 'Nothing was taken. Send it again after Retry-After.', schema: Problem },
      reply: TakenAnswers,
    },
    'GET /services/:service/live-answers': {
      id: 'answers',
      summary: 'List the live answers that are kept, the last to come first',
      needs: 'view-live',
      query: LiveAnswerQuery,
      reply: pageOf(LiveAnswerView),
    },
    'GET /services/:service/live-answers/:liveAnswer': {
      id: 'answer',
      summary: 'Read a live answer by its key',
      needs: 'view-live',
      reply: LiveAnswerView,
    },
    'GET /alarms': {
      id: 'allAlarms',
      summary: 'List the alarms of all services that are not archived, newest first',
      needs: 'view',
      query: AlarmQuery,
      reply: pageOf(AlarmView),
    },
    'GET /services/:service/alarms': {
      id: 'alarms',
      summary: "List a service's alarms, newest first",
      needs: 'view',
      query: AlarmQuery,
      reply: pageOf(AlarmView),
    },
    'POST /services/:service/alarms/:alarm/acknowledgement': {
      id: 'acknowledge',
      summary: 'Acknowledge an alarm with a reason, which also needs view',
      needs: 'manage',
      body: NewAcknowledgement,
      reply: AlarmView,
    },
    'GET /services/:service/watch': { id: 'get', summary: "Read a service's watch", needs: 'view', reply: WatchView },
    'PUT /services/:service/watch': {
      id: 'save',
      summary: 'Set up or change the watch. A part that is left out is turned off',
      needs: 'manage-gates',
      body: NewWatch,
      reply: WatchView,
    },
  },
} satisfies RouteGroup;
