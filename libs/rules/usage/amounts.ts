import type { ModelCall, Price, TokenUsage } from '#contracts';

export interface Amount {
  currency: string;
  amount: number;
  estimated?: true;
  partial?: true;
}

const TOKENS_PRICED = 1_000_000;
/** What both Anthropic and OpenAI charge for the writes that they report. */
const CACHE_WRITE_FACTOR = 1.25;

/** What one call cost: the provider's own charge, else what the price list says, else nothing known. */
export function amountOf(call: ModelCall, priceOf: (model: string) => Price | undefined): Amount | undefined {
  if (call.charged) {
    const { currency, amount, partial } = call.charged;
    return { currency, amount: rounded(amount), partial: partial || undefined };
  }
  const price = priceOf(call.model);
  if (!price || !call.usage) return undefined;
  return { currency: price.currency, amount: rounded(listPrice(call.usage, price)), estimated: true };
}

/** One sum for each currency, in alphabetical order. */
export function sumByCurrency(amounts: Amount[]): Amount[] {
  const sums = new Map<string, Amount>();
  for (const next of amounts) {
    const sum = sums.get(next.currency);
    sums.set(next.currency, sum ? add(sum, next) : next);
  }
  return [...sums.values()].toSorted((a, b) => (a.currency < b.currency ? -1 : 1));
}

function add(a: Amount, b: Amount): Amount {
  return {
    currency: a.currency,
    amount: rounded(a.amount + b.amount),
    estimated: a.estimated ?? b.estimated,
    partial: a.partial ?? b.partial,
  };
}

function listPrice({ input, output, cacheRead = 0, cacheWrite = 0 }: TokenUsage, price: Price): number {
  const cached =
    cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input * CACHE_WRITE_FACTOR);
  return (input * price.input + cached + output * price.output) / TOKENS_PRICED;
}

/** Rounding every step to fewer digits than a double holds keeps decimal sums exact, however many there are. */
function rounded(amount: number): number {
  return Number(amount.toPrecision(14));
}
