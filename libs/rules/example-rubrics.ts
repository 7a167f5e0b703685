import type { RubricExamples } from '#contracts';
import { catalogueOf, type Language } from '#i18n';

/** Rubrics to copy and adapt. Each list is a catalogue's object, since a catalogue holds no lists. */
export function exampleRubrics(language: Language): RubricExamples['items'] {
  return Object.values(catalogueOf(language).rubrics.examples).map(({ name: rubric, title, ...example }) => {
    if ('criteria' in example) return { rubric, title, criteria: Object.values(example.criteria) };
    const levels = Object.values(example.levels);
    return { rubric, title, levels, min: levels.length - 1 };
  });
}
