import type { Feature } from '../setup/index.ts';
import { ProblemFilter } from './problem.filter.ts';
import { Uploads } from './uploads.ts';

export { AccessGuard, CurrentCaller, Needs } from './access.guard.ts';
export { refuseIfMovedOn } from './concurrent-edits.ts';
export { controller, withRoutes } from './controller.ts';
export { described, Documented } from './documenting.ts';
export { languageOf } from './language.ts';
export { toPage } from './paging.ts';
export { ProblemFilter, sendRefusal } from './problem.filter.ts';
export { eraseReplies, expireRequestKeys } from './replays/request-keys.ts';
export { FILE_TYPE, readBody, type UploadRequest } from './uploads.ts';

export const http: Feature = { providers: [Uploads, ProblemFilter], exports: [ProblemFilter] };
