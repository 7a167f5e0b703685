import { finished } from 'node:stream/promises';
import { SaxesParser } from 'saxes';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { enforceLimit, EtterprovError, type Limits } from '#contracts';
import { pacer } from '../pace.ts';

const MOST_PARTS = 10_000;
const MOST_ELEMENTS = 100_000;
const MOST_DEPTH = 64;

/** A character may take this many in XML, as `&#x1F600;` and `_x000D_` do. */
const LONGEST_ESCAPE = 9;

/** The file is no workbook, or not a whole one. */
export class DamagedWorkbook extends Error {}

export type Attributes = Record<string, string | undefined>;

/** Names are given without their prefix. */
export interface XmlReader {
  open?(name: string, attributes: Attributes, parent?: string): void;
  close?(name: string): void;
  text?(text: string, within: string[]): void;
  /** Polled while parsing, so that a reader can stop before the end of the part. */
  isDone?(): boolean;
}

/** A zip file of XML parts. Each is unpacked and parsed a piece at a time, and none is ever held whole. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly parts: Map<string, Entry>,
    private readonly limits: Limits,
  ) {}

  /** Refuses an archive whose declared sizes are too large. yauzl stops a part that is larger than it declares. */
  static open(bytes: Uint8Array, limits: Limits): Promise<Archive> {
    return orDamaged(async () => {
      const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      if (zip.entryCount > MOST_PARTS) throw new DamagedWorkbook();
      const parts = new Map<string, Entry>();
      let unpacked = 0;
      for await (const entry of zip.eachEntry()) {
        enforceLimit(limits, 'fileBytes', (unpacked += entry.uncompressedSize));
        parts.set(entry.fileName.toLowerCase(), entry);
      }
      return new Archive(zip, parts, limits);
    });
  }

  /** Unpacks every part and keeps nothing, for a reader that would not notice one that is larger than it declares. */
  verify(): Promise<void> {
    return orDamaged(async () => {
      for (const entry of this.parts.values()) await finished((await this.zip.openReadStreamPromise(entry)).resume());
    });
  }

  read(path: string, reader: XmlReader): Promise<void> {
    return orDamaged(async () => {
      const entry = this.parts.get(path.toLowerCase());
      if (!entry) throw new DamagedWorkbook();
      const parser = new SaxesParser();
      const within: string[] = [];
      let lastTag = 0;
      parser.on('opentag', ({ name: prefixed, attributes }) => {
        const name = prefixed.slice(prefixed.indexOf(':') + 1);
        reader.open?.(name, attributes, within.at(-1));
        if (within.push(name) > MOST_DEPTH) throw new DamagedWorkbook();
        lastTag = parser.position;
      });
      parser.on('closetag', () => {
        const name = within.pop() ?? '';
        reader.close?.(name);
      });
      for (const event of ['text', 'cdata'] as const) parser.on(event, (text: string) => reader.text?.(text, within));

      const pace = pacer();
      const decoder = new TextDecoder('utf-8', { fatal: true });
      for await (const piece of await this.zip.openReadStreamPromise(entry)) {
        parser.write(decoder.decode(piece as Buffer, { stream: true }));
        enforceLimit(this.limits, 'caseBytes', (parser.position - lastTag) / LONGEST_ESCAPE);
        if (reader.isDone?.()) return;
        await pace();
      }
      parser.close();
    });
  }

  /** The attributes of the elements of some kinds, each named as `parent/name`. */
  async elements<Kind extends string>(path: string, ...kinds: Kind[]): Promise<Record<Kind, Attributes[]>> {
    const found = new Map<string, Attributes[]>(kinds.map((kind) => [kind, []]));
    await this.read(path, {
      open(name, attributes, parent) {
        if ((found.get(`${parent}/${name}`)?.push(attributes) ?? 0) > MOST_ELEMENTS) throw new DamagedWorkbook();
      },
    });
    return Object.fromEntries(found) as Record<Kind, Attributes[]>;
  }
}

/** The libraries throw plain errors at whatever is wrong with a zip file or its XML. */
async function orDamaged<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof EtterprovError ? cause : new DamagedWorkbook(undefined, { cause });
  }
}
