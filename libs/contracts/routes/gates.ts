import { pageOf } from '../api/common.ts';
import {
  AcceptanceView,
  DecisionQuery,
  DecisionView,
  GateRefusal,
  GateView,
  NewAcceptance,
  NewGate,
  NewVersion,
  Overview,
  Regressions,
  Trend,
  VersionQuery,
  VersionSummary,
  VersionView,
} from '../api/gates.ts';
import { NameQuery } from '../api/services.ts';
import type { RouteGroup } from './route.ts';

export const GATE_ROUTES = {
  name: 'Gates',
  tag: 'Gates and publishing',
  routes: {
    'GET /overview': {
      id: 'overview',
      summary: "List the services' standings, with the scores of their building blocks",
      needs: 'view',
      query: NameQuery,
      reply: Overview,
    },
    'GET /services/:service/trend': {
      id: 'trend',
      summary: 'Read the latest results of each version, and of the draft',
      needs: 'view',
      reply: Trend,
    },
    'PUT /services/:service/gate': {
      id: 'save',
      summary: "Save a new version of the gate's rules",
      needs: 'manage-gates',
      body: NewGate,
      reply: GateView,
    },
    'GET /services/:service/gate': { id: 'get', summary: "Read the gate's rules", needs: 'view', reply: GateView },
    'GET /services/:service/gate/decision': {
      id: 'decide',
      summary: 'Ask whether a spec may be published',
      needs: 'view',
      query: DecisionQuery,
      reply: DecisionView,
    },
    'GET /services/:service/gate/regressions': {
      id: 'regressions',
      summary: "List the cases of the gate's test sets that a spec does worse on than the published version",
      needs: 'view',
      query: DecisionQuery,
      reply: Regressions,
    },
    'POST /services/:service/gate/acceptances': {
      id: 'accept',
      summary: "Accept a change of the gate's cases",
      needs: 'manage-gates',
      body: NewAcceptance,
      reply: AcceptanceView,
      status: 201,
    },
    'POST /services/:service/gate/controls': {
      id: 'runControls',
      summary: 'Try the judge on an unrelated answer, and decide again',
      needs: 'run',
      body: DecisionQuery,
      reply: DecisionView,
    },
    'POST /services/:service/versions': {
      id: 'publish',
      summary: 'Publish a spec that passes the gate',
      needs: 'publish',
      body: NewVersion,
      reply: VersionView,
      status: 201,
      refusal: { status: 409, description: 'The spec did not pass', schema: GateRefusal },
    },
    'GET /services/:service/versions': {
      id: 'versions',
      summary: 'List the published versions, newest first',
      needs: 'view',
      query: VersionQuery,
      reply: pageOf(VersionSummary),
    },
    'GET /services/:service/versions/:version': {
      id: 'version',
      summary: 'Read a version, with the decision that it was published on',
      needs: 'view',
      reply: VersionView,
    },
  },
} satisfies RouteGroup;
