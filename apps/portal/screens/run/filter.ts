export const NO_FILTER = {
  outcome: 'all',
  search: undefined,
  tag: undefined,
  language: undefined,
  split: undefined,
  panel: undefined,
  label: undefined,
  answered: undefined,
};
