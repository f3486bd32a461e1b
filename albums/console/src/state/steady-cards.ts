import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Card, updateCards } from "../model/cards";
import { useConstant } from "./hooks";

/** A finger does not hover, so a tap this soon after a move was meant for the card that was there before. */
const REACTION_MS = 500;

/** A queue's cards, of which none moves while the pointer is over them. */
export function useSteadyCards<T>(items: readonly T[] | undefined, keyOf: (item: T) => string) {
  const key = useConstant(() => keyOf);
  const [cards, setCards] = useState<Card<T>[]>([]);
  const [leaving, setLeaving] = useState<string[]>([]);
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasJustMoved, setJustMoved] = useState(false);

  useLayoutEffect(() => items && setCards((held) => updateCards(held, items, key)), [items, key]);
  useLayoutEffect(() => {
    const staying = cards.filter((card) => !(card.isGone && leaving.includes(card.key)));
    if (leaving.length === 0 || (isPointedAt && staying.length > 0)) return;
    setCards(staying);
    setLeaving([]);
    setJustMoved(true);
  }, [cards, leaving, isPointedAt]);
  useEffect(() => {
    const timer = hasJustMoved ? setTimeout(() => setJustMoved(false), REACTION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [hasJustMoved]);

  const leave = (gone: string) => setLeaving((keys) => [...keys, gone]);
  return { cards, hasJustMoved, leave, setPointedAt };
}
