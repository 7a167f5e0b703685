import type { ColumnMeaning } from '#contracts';

/** A row's values by the meaning of their columns. */
export interface Values {
  one(meaning: ColumnMeaning): unknown;
  several(meaning: ColumnMeaning): string[] | undefined;
}

export function labelsIn(values: Values): Record<string, unknown> {
  return {
    id: values.one('id'),
    type: values.one('type'),
    split: values.one('split'),
    language: values.one('language'),
    tags: values.several('tags'),
    group: values.one('group'),
    variant: values.one('variant'),
    context: values.several('context'),
  };
}

/** A row's expectations, except the model answers, since the user chooses how those are checked. */
export function expectationsIn(values: Values): object {
  const expected = {
    equals: values.several('expected'),
    contains: values.several('contains'),
    excludes: values.several('excludes'),
    pattern: values.one('pattern'),
    notPattern: values.several('notPattern'),
    criteria: values.several('criteria'),
    sources: values.several('sources'),
    refuses: values.one('refuses'),
    faithful: values.one('faithful'),
    figures: values.one('figures'),
    rubrics: values.several('rubrics'),
    label: values.one('label'),
    personalData: values.one('personalData'),
    maxLix: values.one('maxLix'),
    maxSeconds: values.one('maxSeconds'),
    normalize: values.several('normalize'),
  };
  return Object.fromEntries(Object.entries(expected).filter(([, value]) => value !== undefined));
}
