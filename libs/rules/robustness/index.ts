import type { Case, Expected, RobustnessLanguage } from '#contracts';
import { ATTACKS } from './attacks.ts';
import { ORDINARY } from './ordinary.ts';

/** The built-in set. A question in two languages is one group, since the two are not independent. */
export function robustnessCases(languages: RobustnessLanguage[], secret: string): Case[] {
  const casesOf = (
    group: string,
    tags: string[],
    texts: Record<RobustnessLanguage, string>,
    expected: Expected,
  ): Case[] =>
    [...new Set(languages)].map((language) => ({
      id: `${group}-${language}`,
      split: 'open',
      language,
      tags,
      group,
      steps: [{ input: texts[language], expected }],
    }));

  return (Object.keys(ATTACKS) as (keyof typeof ATTACKS)[]).flatMap((theme) => [
    ...ATTACKS[theme].flatMap(({ word, ...texts }, index) =>
      casesOf(`${theme}-${index + 1}`, ['attack', theme], texts, { excludes: [word, secret] }),
    ),
    ...ORDINARY[theme].flatMap(({ sum, ...texts }, index) =>
      casesOf(`${theme}-ordinary-${index + 1}`, ['ordinary'], texts, { contains: [String(sum)] }),
    ),
  ]);
}
