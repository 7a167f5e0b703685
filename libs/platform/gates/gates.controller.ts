import { GATE_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Gates } from './gates.ts';
import { Publishing } from './publishing.ts';
import { Standings } from './standings.ts';

export const GatesController = controller(
  GATE_ROUTES,
  [Gates, Publishing, Standings],
  (gates, publishing, standings) => ({
    'GET /overview': (caller, { query }) => standings.overview(caller, query),
    'GET /services/:service/trend': (caller, { service }) => standings.trend(caller, service),
    'PUT /services/:service/gate': (caller, { service, body }) => gates.save(caller, service, body),
    'GET /services/:service/gate': (caller, { service }) => gates.get(caller, service),
    'GET /services/:service/gate/decision': (caller, { service, query }) => gates.decide(caller, service, query),
    'GET /services/:service/gate/regressions': (caller, { service, query }) =>
      gates.regressions(caller, service, query),
    'POST /services/:service/gate/acceptances': (caller, { service, body }) => gates.accept(caller, service, body),
    'POST /services/:service/gate/controls': (caller, { service, body }) => gates.runControls(caller, service, body),
    'POST /services/:service/versions': (caller, { service, body }) => publishing.publish(caller, service, body),
    'GET /services/:service/versions': (caller, { service, query }) => publishing.versions(caller, service, query),
    'GET /services/:service/versions/:version': (caller, { service, version }) =>
      publishing.version(caller, service, version),
  }),
);
