import { proxiesIn, proxyFor } from './proxies.ts';

const BOTH = { http: 'http://plain.example:3128', https: 'http://secure.example:3128' };

test('each scheme has its own proxy, and neither stands in for the other', () => {
  expect(proxyFor('http://llm.example', BOTH)).toBe(BOTH.http);
  expect(proxyFor('https://llm.example', BOTH)).toBe(BOTH.https);
  expect(proxyFor('https://llm.example', { http: BOTH.http })).toBeUndefined();
});

test.each(['http://localhost:11434', 'http://ollama.localhost', 'https://127.8.0.1', 'http://[::1]:8080'])(
  '%s is on this machine, and goes through no proxy but its own',
  (address) => {
    expect(proxyFor(address, BOTH)).toBeUndefined();
    expect(proxyFor(address, BOTH, 'http://own.example')).toBe('http://own.example');
  },
);

test('an address can do without the proxy', () => {
  expect(proxyFor('https://llm.example', BOTH, false)).toBeUndefined();
});

test.each([
  ['*', 'https://llm.example', true],
  ['Agency.example', 'https://llm.agency.example', true],
  ['.agency.example', 'https://agency.example.', true],
  ['*.agency.example', 'https://llm.agency.example', true],
  ['agency.example', 'https://otheragency.example', false],
  ['agency.example', 'https://agency.example.other.example', false],
  ['llm.example:443', 'https://llm.example', true],
  ['llm.example:8443', 'https://llm.example', false],
  ['10.0.0.0/8', 'http://10.200.3.4:8000', true],
  ['10.0.0.0/8', 'http://11.0.0.1', false],
  ['10.0.0.0/8', 'http://10.example', false],
  ['fd00::1', 'http://[fd00::1]:8000', true],
  ['[fd00::1]:8000', 'http://[fd00::1]:8000', true],
  ['', 'https://llm.example', false],
])('that the exception "%s" covers %s is %s', (entry, address, isCovered) => {
  expect(proxyFor(address, { ...BOTH, except: [entry] }) === undefined).toBe(isCovered);
});

test('the variables are read in either case, the lower first, and a proxy needs no scheme', () => {
  const variables = { https_proxy: BOTH.https, HTTPS_PROXY: 'other', http_proxy: '', HTTP_PROXY: 'plain.example:3128' };
  expect(proxiesIn({ ...variables, NO_PROXY: 'a.example, b.example,' })).toEqual({
    proxies: { ...BOTH, except: ['a.example', 'b.example'] },
    problems: [],
  });
});

test.each(['socks5://proxy.example', 'http://name:12/34@proxy.example', 'http://name:12#34@proxy.example', 'a b'])(
  'the proxy %s is refused by the name of its variable',
  (HTTPS_PROXY) => {
    expect(proxiesIn({ HTTPS_PROXY }, ['https://llm.example']).problems).toEqual([
      { code: 'models.proxy-address', at: { path: 'HTTPS_PROXY' } },
    ]);
  },
);

test('a proxy of another kind is no problem where no address goes through it', () => {
  const variables = { HTTPS_PROXY: 'socks5://proxy.example', NO_PROXY: 'agency.example' };
  const addresses = ['https://llm.agency.example', 'https://localhost:8443', 'http://llm.example'];
  expect(proxiesIn(variables, addresses).problems).toEqual([]);
});
