/** Picks one item, each with a chance in proportion to its weight. */
export function drawByWeight<Item extends { weight: number }>(items: Item[], random = Math.random) {
  let ticket = random() * items.reduce((sum, item) => sum + item.weight, 0);
  return items.find((item) => (ticket -= item.weight) < 0);
}
