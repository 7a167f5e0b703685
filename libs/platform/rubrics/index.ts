import type { Feature } from '../setup/index.ts';
import { RubricRow } from './entities.ts';
import { RubricsController } from './rubrics.controller.ts';
import { Rubrics } from './rubrics.ts';

export { RUBRICS } from './entities.ts';
export { latestVersions, rubricsAt } from './queries.ts';
export { RubricUsers } from './rubric-users.ts';
export { Rubrics };

export const rubrics: Feature = {
  entities: [RubricRow],
  providers: [Rubrics],
  controllers: [RubricsController],
  exports: [Rubrics],
};
