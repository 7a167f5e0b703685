import type { Page } from '#contracts';

/** Every item of a list. The next page is read while one is used. */
export async function* itemsOf<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let next: Promise<Page<Item>> | undefined = read();
  while (next) {
    const { items, nextCursor }: Page<Item> = await next;
    next = nextCursor ? read(nextCursor) : undefined;
    // A failure shows when the page is needed, which it may never be.
    next?.catch(() => {});
    yield* items;
  }
}
