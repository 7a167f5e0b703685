import { hash } from 'node:crypto';
import type { TracePart } from '#formats';
import { type Language, translate } from '#i18n';
import { lettersOf, Masker } from '#rules';

type Texts = Pick<TracePart, 'input' | 'sources'>;

/** What may be a number or an address that is masked. The masker decides. */
const CANDIDATES = /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}|\+?\d[\d .-]{6,20}\d/g;
const ONE_MASK = /^\[([^\]]+) A\]$/;
const ANY_MASK = /\[[^[\]]{1,40} #?[A-Z]{1,4}\]/g;
const EARLY_MASK = /\[([^[\]]{1,40}) #[A-Z]{4}\]/g;

/**
 * Masks a question before its answer is known. The checks must still see that a number in the answer is the one in
 * the question or the passage, so a mask ends in four letters that follow from its value and a secret of the trace.
 */
export class EarlyMasks {
  private readonly renamed = new Map<string, string>();

  constructor(
    private readonly secret: string,
    private readonly language: Language,
  ) {}

  mask(texts: Texts): Texts {
    const marked = changed(texts, (text) => {
      const withEarly = text.replace(CANDIDATES, (value) => this.maskOf(value) ?? value);
      // A candidate may be only a part of a longer value, such as an IBAN, whose rest would then go unmasked.
      const [early, whole] = [withEarly, text].map((each) => this.masker().text(each).replace(ANY_MASK, ''));
      return early === whole ? withEarly : text;
    });
    return this.masker().json(marked);
  }

  /**
   * Puts back the values that the answer repeats. The intake then masks the whole exchange as one. The other masks get
   * letters in turn, since the answer is stored with its trace's id, and numbers could then be tried against theirs.
   */
  restore(texts: Texts, answer: string): Texts {
    const values = new Map((answer.match(CANDIDATES) ?? []).map((value) => [this.maskOf(value), value]));
    return changed(texts, (text) =>
      text.replace(EARLY_MASK, (mask, name: string) => values.get(mask) ?? this.rename(mask, name)),
    );
  }

  /** The Z keeps them apart from the intake's. */
  private rename(mask: string, name: string): string {
    const renamed = this.renamed.get(mask) ?? `[${name} Z${lettersOf(this.renamed.size)}]`;
    this.renamed.set(mask, renamed);
    return renamed;
  }

  private maskOf(value: string): string | undefined {
    const name = ONE_MASK.exec(this.masker().text(value))?.[1];
    if (!name) return undefined;
    const plain = value.includes('@') ? value.toLowerCase() : value.replace(/\D/g, '').replace(/^47(?=\d{8}$)/, '');
    const digest = hash('sha256', `${this.secret} ${plain}`, 'buffer');
    return `[${name} #${String.fromCharCode(...digest.subarray(0, 4).map((byte) => 65 + (byte % 26)))}]`;
  }

  private masker(): Masker {
    return new Masker((kind) => translate(this.language, `watch.mask.${kind}`));
  }
}

function changed({ input, sources }: Texts, change: (text: string) => string): Texts {
  return {
    input: input && change(input),
    sources: sources.map((source) => (typeof source === 'string' ? source : { ...source, text: change(source.text) })),
  };
}
