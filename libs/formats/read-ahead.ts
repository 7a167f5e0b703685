import type { Page } from '#contracts';

/** Part after part, until `after` says that none is left. The next is read while the caller works on this one. */
export async function* readAhead<Part, Cursor>(
  read: (cursor?: Cursor) => Promise<Part>,
  after: (part: Part) => Cursor | null | undefined,
): AsyncGenerator<Part> {
  for (let next: Promise<Part> | undefined = read(); next;) {
    const part: Part = await next;
    const cursor = after(part);
    next = cursor ? read(cursor) : undefined;
    // It may fail before it is awaited, or after the reader has gone.
    next?.catch(() => {});
    yield part;
  }
}

/** Every item of a list that comes in pages. */
export async function* itemsOf<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  for await (const { items } of readAhead(read, ({ nextCursor }) => nextCursor)) yield* items;
}
