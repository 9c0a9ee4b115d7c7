import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { sum } from "~/lib/sum";

/** Picks one item by a ticket from 0 to 1, each item holding a part of that range in proportion to its weight. */
export function drawByWeight<Item extends { weight: number }>(items: Item[], ticket = Math.random()) {
  let left = ticket * sum(items.map(({ weight }) => weight));
  return items.find((item) => (left -= item.weight) < 0);
}

const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;
const lastTickets = kept(() => new LRUCache<string, number>({ max: 2000 }));

/** Successive tickets of a place spread evenly, so weights hold over twenty draws where chance would take hundreds. */
export function takeTicket(place: string) {
  const ticket = ((lastTickets().get(place) ?? Math.random()) + GOLDEN_STEP) % 1;
  lastTickets().set(place, ticket);
  return ticket;
}
