import { type OwnProxy, type Proxies, ProxyAddress } from '#contracts';
import type { Message } from '#i18n';

/** A proxy would take these for its own machine, and would see what was never meant to leave this one. */
const LOOPBACK = ['localhost', '127.0.0.0/8', '::1'];

/** The proxy that an address is reached through, if any. */
export function proxyFor(address: string | URL, proxies: Proxies = {}, own?: OwnProxy): string | undefined {
  if (own !== undefined) return own || undefined;
  const url = new URL(address);
  const proxy = url.protocol === 'https:' ? proxies.https : proxies.http;
  return [...LOOPBACK, ...(proxies.except ?? [])].some((entry) => covers(entry, url)) ? undefined : proxy;
}

function covers(entry: string, { protocol, hostname, port }: URL): boolean {
  const host = hostname.replace(/\.$/, '');
  const [, network, bits] = /^([\d.]+)\/(\d+)$/.exec(entry) ?? [];
  if (network) {
    const block = (address: string): number => Math.floor(ipv4(address) / 2 ** (32 - Number(bits)));
    return block(host) === block(network);
  }
  const name = entry.toLowerCase().replace(/^\*?\./, '');
  const forms = [host, `${host}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return name === '*' || host === `[${name}]` || forms.some((form) => form === name || form.endsWith(`.${name}`));
}

/** NaN for anything else. */
function ipv4(text: string): number {
  return /^(\d+\.){3}\d+$/.test(text) ? text.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) : NaN;
}

/**
 * What the usual proxy variables say. Other programs share them, so a proxy of another kind is a problem only if one
 * of `addresses` would go through it. A problem names the variable, since its value may hold a password.
 */
export function proxiesIn(
  variables: Record<string, string | undefined>,
  addresses: string[] = [],
): { proxies: Proxies; problems: Message[] } {
  const setAs = (name: string): string | undefined =>
    [name, name.toUpperCase()].find((each) => variables[each]?.trim());
  const exceptions = setAs('no_proxy');
  const proxies: Proxies = exceptions ? { except: variables[exceptions]?.split(/[\s,]+/).filter(Boolean) } : {};
  const problems: Message[] = [];
  for (const scheme of ['http', 'https'] as const) {
    const variable = setAs(`${scheme}_proxy`);
    if (!variable) continue;
    const value = variables[variable]?.trim() ?? '';
    proxies[scheme] = ProxyAddress.safeParse(value.includes('://') ? value : `http://${value}`).data;
    const isNeeded = addresses.some((address) => proxyFor(address, { [scheme]: value, except: proxies.except }));
    if (isNeeded && !proxies[scheme]) problems.push({ code: 'models.proxy-address', at: { path: variable } });
  }
  return { proxies, problems };
}
