import { WATCH_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Alarms } from './alarms/alarms.ts';
import { LiveAnswers } from './live/live-answers.ts';
import { Watches } from './watches.ts';

export const WatchesController = controller(WATCH_ROUTES, [Watches, LiveAnswers, Alarms], (watches, live, alarms) => ({
  'GET /services/:service/watch': (caller, { service }) => watches.get(caller, service),
  'PUT /services/:service/watch': (caller, { service, body }) => watches.save(caller, service, body),
  'POST /services/:service/watch/tests': (caller, { service }) => watches.testNow(caller, service),
  'GET /services/:service/watch/history': (caller, { service, query }) => watches.history(caller, service, query),
  'POST /services/:service/live-answers': (caller, { service, body }) => live.receive(caller, service, body),
  'GET /services/:service/live-answers': (caller, { service, query }) => live.list(caller, service, query),
  'GET /services/:service/live-answers/:liveAnswer': (caller, { service, liveAnswer }) =>
    live.get(caller, service, liveAnswer),
  'GET /alarms': (caller, { query }) => alarms.list(caller, undefined, query),
  'GET /services/:service/alarms': (caller, { service, query }) => alarms.list(caller, service, query),
  'POST /services/:service/alarms/:alarm/acknowledgement': (caller, { service, alarm, body }) =>
    alarms.acknowledge(caller, service, alarm, body),
}));
