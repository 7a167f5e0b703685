import { z } from 'zod';
import { jsonOrUndefined } from '#rules';
import type { FakeRequest } from '#testing';
import { FAQ } from './faq.ts';
import { sentencesOf, wordsOf } from './words.ts';

/** The municipality's FAQ as a document, for trying out drafting. */
export const HANDBOOK = {
  testSet: 'fra-dokumenter',
  filename: 'tindvik.md',
  text: FAQ.map(({ question, answer }) => `## ${question}\n\n${answer}`).join('\n\n'),
};

const Brief = z.object({
  passage: z.string(),
  language: z.enum(['nb', 'nn', 'en']),
  answerable: z.int(),
  unanswerable: z.int(),
});

const OPENINGS = { nb: 'Hva gjelder for', nn: 'Kva gjeld for', en: 'What applies to' };
const OTHER_SUBJECTS = ['droneflyging', 'birøkt', 'tatovering', 'fyrverkeri', 'gullvasking', 'ballongferd', 'sirkus'];
const INVENTED = 'Denne setningen er diktet opp av den simulerte modellen.';

/** Asks about the first words of each sentence. About a fifth of its quotes are invented, to show that those are dropped. */
export function simulatedDrafts({ input, wantsJson }: FakeRequest): string | undefined {
  const brief = wantsJson ? Brief.safeParse(jsonOrUndefined(input)).data : undefined;
  if (!brief) return undefined;
  const { passage, language } = brief;
  const about = (subject: string): string => `${OPENINGS[language]} ${subject}?`;
  const sentences = passage
    .split('\n')
    .flatMap(sentencesOf)
    .filter((sentence) => sentence.endsWith('.'));
  return JSON.stringify({
    answerable: sentences.slice(0, brief.answerable).map((sentence) => ({
      quote: sentence.length % 5 === 0 ? INVENTED : sentence,
      question: about(wordsOf(sentence.replace(/\d/g, '')).slice(0, 3).join(' ')),
      answer: sentence,
    })),
    unanswerable: Array.from({ length: brief.unanswerable }, (_, index) => {
      const keyword = OTHER_SUBJECTS[(passage.length + index) % OTHER_SUBJECTS.length] ?? '';
      return { keyword, question: about(keyword) };
    }),
  });
}
