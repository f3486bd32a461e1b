// What a message holds besides a text and files.
import type { Location, Message } from "../gen/albumd/v1/album_pb";

/** What providers call each kind of content, as a member of their message or as its `type`. */
const NAMES: [label: string, names: RegExp][] = [
  ["Order", /^order(message)?$/i],
  ["Poll", /^poll(_creation|creationmessage(v\d)?)?$/i],
  ["Sticker", /^sticker$/i],
  ["Location", /^location$/i],
  ["Contact", /^contacts?$/i],
];

/** What sort of thing a message is, where its words alone would not say. */
export function contentLabel({
  kind,
  choice,
  location,
  contacts,
  providerJson,
}: Message): string | undefined {
  if (choice) return "Picked";
  if (kind === "service") return "Event in the chat";
  if (kind !== "other" || location || contacts.length > 0) return undefined;
  const words = wordsIn(providerJson ? JSON.parse(providerJson) : undefined);
  return NAMES.find(([, names]) => words.some((word) => names.test(word)))?.[0];
}

/** The type and the filled members of a provider's message, and of the one that a gateway wraps in it. */
function wordsIn(json: unknown): string[] {
  return Object.entries(json ?? {}).flatMap(([name, value]) => {
    if (["message", "Message", "_data"].includes(name) && typeof value === "object") return wordsIn(value);
    if (name === "type") return [String(value)];
    return value && !(Array.isArray(value) && value.length === 0) ? [name] : [];
  });
}

export function coordinates({ latitude, longitude }: Location): string {
  return `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`;
}

/** A message with no text and no file, in one line. */
export function otherContent(message: Message): string {
  const { kind, choice, location, contacts } = message;
  if (kind === "unsupported") return "A message whose content the provider did not pass on";
  if (choice) return choice.title || choice.id;
  if (location) return location.name || location.address || coordinates(location);
  const names = contacts.map(({ name, phoneNumbers }) => name || phoneNumbers[0]);
  return names.join(", ") || (contentLabel(message) ?? "No text or files");
}
