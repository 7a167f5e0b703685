import { matchPath } from 'react-router';
import { Permission } from '#contracts';
import { translate } from '#i18n';
import { PAGES } from '../../../apps/portal/shared/pages.ts';
import { en } from '../../../i18n/en/index.ts';
import { nb } from '../../../i18n/nb/index.ts';
import { eventually } from '../../support/world.ts';

/** The values of these say which screen it is. Any other value only says what the screen is about. */
const CHOOSING = ['view', 'tab', 'do'];

/** A parameter that was not filled in, a name in camel case, or the path of a text. */
const CODE = /{{\w+|\b[a-z]+[A-Z]\w+(\.[\w-]+)*|\b[a-z]+(\.[a-z][\w-]{3,})+/g;

/** The stream of events, and the note that a reviewer has left. No screen waits for their ends. */
const UNAWAITED = /\/(events|review\/hold)$/;

const keysAndTexts = (catalogue) =>
  Object.entries(catalogue).flatMap(([key, value]) =>
    typeof value === 'string' ? [[key, value.replaceAll(/{{.*?}}/g, '')]] : [[key, ''], ...keysAndTexts(value)],
  );
const wordsIn = (text) => text.toLowerCase().match(/\p{L}{3,}(-\p{L}+)*/gu) ?? [];

const NORWEGIAN = new Set(keysAndTexts(nb).flatMap(([, text]) => wordsIn(text)));

/** Every word and key of the English catalogue that no Norwegian text has, and keys that help for a command names. */
const FOREIGN = new Set([
  ...keysAndTexts(en)
    .flatMap((entry) => wordsIn(entry.join(' ')))
    .filter((word) => !NORWEGIAN.has(word)),
  ...Permission.options,
  ...'default equals contains criteria pass fail undefined true false'.split(' '),
]);

/** The name of the page that the portal declares for an address. A service's tabs lie below its page. */
export function pageAt(address) {
  const [path] = address.split('?');
  const pages = Object.keys(PAGES);
  const exact = pages.find((name) => matchPath(PAGES[name], path));
  return exact ?? pages.find((name) => name === 'quality' && matchPath(`${PAGES[name]}/*`, path));
}

export function kindOf(address) {
  const [path, query] = address.split('?');
  const page = pageAt(address);
  const tab = page ? matchPath(`${PAGES[page]}/*`, path).params['*'] : path;
  // The last choice is what the link adds, and every mix of choices would be too many to visit.
  const [name, value] = [...new URLSearchParams(query)].at(-1) ?? [];
  return [page ?? 'start', tab, name, CHOOSING.includes(name) && value].filter(Boolean).join(' ');
}

/** One person's way through the portal in bokmål. Addresses are what follows the tenant. */
export class Walk {
  /** One for each kind of address. */
  visited = new Map();
  faults = new Set();
  #requests = new Set();

  /** `names` are what the test has called its own things. */
  constructor(page, tenant, names) {
    Object.assign(this, { page, prefix: `#/${tenant}`, names: [tenant, ...names] });
    page.on('request', (request) => UNAWAITED.test(request.url()) || this.#requests.add(request));
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => this.#requests.delete(request));
  }

  /** Follows every link that the portal offers. None of them may end in a refusal. */
  async followLinks(start = '') {
    const queue = [[start, 'the start']];
    for (const [address, from] of queue) {
      if (this.visited.has(kindOf(address))) continue;
      const { refusals, links } = await this.visit(address);
      for (const refusal of refusals) this.faults.add(`${kindOf(address)}, from ${from}: leads to "${refusal}"`);
      queue.push(...links.map((link) => [link, kindOf(address)]));
    }
  }

  /** As by a link from a colleague. It may be refused, but must say so in words and offer a way on. */
  async visit(address) {
    await this.page.evaluate((hash) => location.assign(hash), this.prefix + address);
    const screen = await this.#settled();
    this.visited.set(kindOf(address), address);
    const links = screen.links.flatMap((link) => (link.startsWith(this.prefix) ? link.slice(this.prefix.length) : []));
    for (const word of this.#foreignIn(screen.text)) this.faults.add(`${kindOf(address)}: shows ${word}`);
    if (screen.isDeadEnd) this.faults.add(`${kindOf(address)}: is a dead end`);
    return { ...screen, links };
  }

  #foreignIn(shown) {
    const text = this.names.reduce((rest, name) => rest.replaceAll(name, ' '), shown);
    return [...(text.match(CODE) ?? []), ...wordsIn(text.replaceAll(CODE, ' ')).filter((word) => FOREIGN.has(word))];
  }

  async #settled() {
    const say = (code) => translate('nb', `portal.${code}`);
    const words = {
      technical: say('label.technical'),
      retry: say('retry'),
      lost: [say('not-found.title'), say('crashed.title')],
    };
    // What one reply leads the screen to ask for is under way a frame later.
    let quietFrames = 0;
    await eventually(async () => {
      const isQuiet = (await this.page.evaluate(openUp, words)) && this.#requests.size === 0;
      quietFrames = isQuiet ? quietFrames + 1 : 0;
      return quietFrames === 2;
    });
    return this.page.evaluate(read, words);
  }
}

/** In the browser: unfolds all but the technical details, and tells whether the screen has loaded. */
async function openUp({ technical }) {
  for (const fold of document.querySelectorAll('details'))
    fold.open = fold.querySelector('summary').textContent !== technical;
  await new Promise(requestAnimationFrame);
  return Boolean(document.querySelector('h1')) && !document.querySelector('.loading');
}

/** In the browser. Code is meant to be copied as it is, and is not read. */
function read({ retry, lost }) {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const texts = all('body *:not(code, pre, textarea, code *, pre *)').flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
    ...[...(element.options ?? [])].map((option) => option.text),
    ...['aria-label', 'title', 'placeholder', 'alt'].map((name) => element.getAttribute(name) ?? ''),
  ]);
  const usable = ':is(a[href], button, input, select):not(:disabled, [aria-disabled=true])';
  const refusals = [
    ...all('[role=alert][data-color=danger]'),
    ...all('h1').filter((title) => lost.includes(title.textContent)),
  ];
  const hasWayOn = all(`main ${usable}`).some((way) => way.textContent !== retry && way.href !== location.href);
  return {
    text: [document.title, ...texts].join('\n'),
    links: all('a[href^="#"]').map((link) => link.getAttribute('href')),
    refusals: refusals.map((refusal) => refusal.textContent),
    // A table is what the reader came for, and needs no next step.
    isDeadEnd: !hasWayOn && (refusals.length > 0 || all('main table').length === 0),
  };
}
