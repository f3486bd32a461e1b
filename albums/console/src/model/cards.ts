/** One item of a queue on screen. */
export interface Card<T> {
  key: string;
  item: T;
  /** It has left the queue. */
  isGone: boolean;
}

/** The cards once a queue has been read again. None changes its place, so new ones come last. */
export function updateCards<T>(
  cards: readonly Card<T>[],
  items: readonly T[],
  keyOf: (item: T) => string,
): Card<T>[] {
  const byKey = new Map(cards.map((card) => [card.key, { ...card, isGone: true }]));
  for (const item of items) byKey.set(keyOf(item), { key: keyOf(item), item, isGone: false });
  return [...byKey.values()];
}
