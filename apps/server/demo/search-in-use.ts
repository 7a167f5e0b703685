import type { NewLiveAnswers } from '#contracts';
import { type Caller, Listings, LiveAnswers, Publishing, Watches } from '#platform';
import { DAY_MS, seededRandom } from '#rules';
import type { Server } from '../http/server.ts';
import { FaqSearch } from './faq-search.ts';
import { FAQ } from './faq.ts';

const SERVICE = 'simulated-search-in-use';
const SPEC = { stemming: true, weighting: true };

const [DAYS, DAYS_DEGRADED, ANSWERS_A_DAY] = [24, 5, 20];

/** A published search with some weeks of simulated use. In the last days its index has lost a third of its entries. */
export async function addSearchInUse(server: Server, caller: Caller): Promise<void> {
  const now = Date.now();
  const publishedAt = new Date(now - (DAYS + 1) * DAY_MS);
  await server
    .get(Publishing)
    .record(caller, SERVICE, { version: 1, spec: { kind: 'faq-search', ...SPEC }, publishedAt });
  await server.get(Listings).change(caller, { service: SERVICE }, { title: 'Søk i drift, med simulert historikk' });
  await server.get(Watches).save({ ...caller, language: 'nb' }, SERVICE, {
    live: { share: 1, min: 0.9, expected: { excludes: ['finner jeg ikke noe svar'], personalData: false } },
  });
  await server.get(LiveAnswers).take(caller, SERVICE, simulatedAnswers(server.get(FaqSearch), now));
}

function simulatedAnswers(search: FaqSearch, now: number): NewLiveAnswers['answers'] {
  const random = seededRandom(1);
  const total = DAYS * ANSWERS_A_DAY;
  return Array.from({ length: total }, (_, id) => {
    const daysAgo = (total - id) / ANSWERS_A_DAY;
    const entry = Math.floor(random() * FAQ.length);
    const input = FAQ[entry]?.question ?? '';
    const isLost = random() < 0.04 || (daysAgo < DAYS_DEGRADED && entry % 3 === 0);
    const { text: output = '', sources } = search.invoke(SPEC, { input: isLost ? '' : input });
    const feedback = isLost && random() < 0.3 ? { helpful: false, comment: 'Fikk ikke svar.' } : undefined;
    const at = new Date(now - daysAgo * DAY_MS).toISOString();
    return { id, at, input, output, sources: sources?.slice(0, 1), feedback, simulated: true };
  });
}
