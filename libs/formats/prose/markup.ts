import type { HtmlToTextOptions } from 'html-to-text';
import type { Read } from './read.ts';

const each = (selectors: string, format: string, options?: object): NonNullable<HtmlToTextOptions['selectors']> =>
  selectors.split(', ').map((selector) => ({ selector, format, ...(options && { options }) }));

const AS_IT_READS: HtmlToTextOptions = {
  wordwrap: false,
  selectors: [
    ...each('img, svg, nav, noscript, template, title, del, [hidden]', 'skip'),
    ...each('a', 'inline'),
    ...each('h1, h2, h3, h4, h5, h6, hr, table, blockquote', 'paragraph'),
    ...each('ul', 'unorderedList', { itemPrefix: '- ' }),
    // A row is a line, so that a figure stays beside what it is the figure of.
    ...each('tr, caption, dt, dd', 'block', { leadingLineBreaks: 1, trailingLineBreaks: 1 }),
    ...each('td + td, th + td, td + th, th + th', 'inlineSurround', { prefix: ' | ', suffix: '' }),
    ...each('td > p, th > p', 'inlineSurround', { prefix: '', suffix: ' ' }),
    // Or footnote 1 would make 100 into 1001.
    ...each('sup', 'inlineSurround', { prefix: '^', suffix: '' }),
  ],
};

export function fromText(text: string): Read {
  return { paragraphs: text.split(/\n[^\S\n]*\n/).map((paragraph) => ({ text: paragraph })) };
}

/** Of a page that marks its main part, only that. */
export async function fromHtml(html: string): Promise<Read> {
  const { convert } = await import('html-to-text');
  return fromText(convert(html, { ...AS_IT_READS, baseElements: { selectors: ['main'] } }));
}

export async function fromMarkdown(markdown: string): Promise<Read> {
  const { marked } = await import('marked');
  // A no-break space after `#` or `-` would keep it from being a heading or a list.
  return fromHtml(await marked(markdown.replaceAll('\u00a0', ' ')));
}
