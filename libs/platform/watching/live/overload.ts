import { EtterprovError } from '#contracts';

const RETRY_SECONDS = { busy: 1, behind: 30 };

export function overloaded(why: keyof typeof RETRY_SECONDS): EtterprovError {
  const retryAfter = RETRY_SECONDS[why];
  return new EtterprovError('overloaded', { seconds: retryAfter }, [{ code: `watch.overloaded.${why}` }], {
    retryAfter,
  });
}
