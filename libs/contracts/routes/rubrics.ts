import {
  NewRubric,
  NewRubricTrial,
  RubricDetails,
  RubricExamples,
  RubricList,
  RubricTrial,
  RubricView,
} from '../api/rubrics.ts';
import type { RouteGroup } from './route.ts';

export const RUBRIC_ROUTES = {
  name: 'Rubrics',
  tag: 'Rubrics',
  routes: {
    'GET /rubrics': { id: 'list', summary: 'List the rubrics', needs: 'view', reply: RubricList },
    'GET /rubric-examples': {
      id: 'examples',
      summary: "List the rubrics that come with Etterprov, to copy, in the request's language",
      needs: 'view',
      reply: RubricExamples,
    },
    'GET /rubrics/:rubric': {
      id: 'get',
      summary: 'Read a rubric, with its earlier versions and what uses it',
      needs: 'view',
      reply: RubricDetails,
    },
    'PUT /rubrics/:rubric': {
      id: 'save',
      summary: 'Save a rubric as a new version, which also needs manage-gates where a gate reads it',
      needs: 'manage',
      body: NewRubric,
      reply: RubricView,
    },
  },
} satisfies RouteGroup;

export const RUBRIC_TRIAL_ROUTES = {
  name: 'RubricTrials',
  tag: 'Rubrics',
  routes: {
    'POST /eval-runs/:run/rubric-trials': {
      id: 'try',
      summary: "Have the judge apply an unsaved rubric to some of a run's answers, which also needs view",
      needs: 'run',
      body: NewRubricTrial,
      reply: RubricTrial,
    },
  },
} satisfies RouteGroup;
