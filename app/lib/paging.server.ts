// The one way in which the panel's lists are cut into pages.
import type { SelectQueryBuilder } from "kysely";

interface Paged<Item> {
  items: Item[];
  /** Of all pages. */
  total: number;
  /** Counted from 1. */
  page: number;
  pageCount: number;
  /** How many items come before this page. */
  offset: number;
}

interface Wanted {
  page: number;
  size: number;
  /** A page past the end is then empty, as the dashboard's tables have it. Otherwise the last page is given. */
  mayBeEmpty?: boolean;
}

async function countRows<Tables, From extends keyof Tables>(
  query: SelectQueryBuilder<Tables, From, unknown>,
) {
  const counting = query.clearSelect().clearOrderBy();
  const row = await counting.select(({ fn }) => fn.countAll().as("total")).executeTakeFirstOrThrow();
  return Number(Reflect.get(row, "total"));
}

/** One page of an array, or of a sorted query, of which it reads only that page. */
export async function pageOf<Item, Tables = unknown, From extends keyof Tables = never>(
  list: Item[] | SelectQueryBuilder<Tables, From, Item>,
  wanted: Wanted,
): Promise<Paged<Item>> {
  const total = Array.isArray(list) ? list.length : await countRows(list);
  const pageCount = Math.max(1, Math.ceil(total / wanted.size));
  const page = wanted.mayBeEmpty ? wanted.page : Math.min(wanted.page, pageCount);
  const offset = (page - 1) * wanted.size;
  const items = Array.isArray(list)
    ? list.slice(offset, offset + wanted.size)
    : ((await list.limit(wanted.size).offset(offset).execute()) as Item[]);
  return { items, total, page, pageCount, offset };
}
