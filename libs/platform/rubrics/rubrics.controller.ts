import { RUBRIC_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Rubrics } from './rubrics.ts';

export const RubricsController = controller(RUBRIC_ROUTES, [Rubrics], (rubrics) => ({
  'GET /rubrics': (caller) => rubrics.list(caller),
  'GET /rubric-examples': async (caller) => rubrics.examples(caller),
  'GET /rubrics/:rubric': (caller, { rubric }) => rubrics.get(caller, rubric),
  'PUT /rubrics/:rubric': (caller, { rubric, body }) => rubrics.save(caller, rubric, body),
}));
