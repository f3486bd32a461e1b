import type { Message } from "../gen/albumd/v1/album_pb";

/** What providers call each kind of content, as a member of their message or as its `type`. */
const NAMES: [label: string, names: string[]][] = [
  ["Location", ["location", "venue", "latitude", "locationmessage", "livelocationmessage"]],
  ["Contact", ["contact", "contacts", "vcards", "contactmessage", "contactsarraymessage"]],
  ["Poll", ["poll", "pollcreationmessage"]],
  ["Sticker", ["sticker"]],
  ["Order", ["order", "ordermessage"]],
  ["Button press", ["button", "interactive", "buttonpayload"]],
];

/** What a message with no text and no file is. */
export function otherContent({ kind, providerJson }: Message): string {
  if (kind === "unsupported") return "A message whose content the provider did not pass on";
  const json = objectOf(providerJson ? JSON.parse(providerJson) : undefined);
  const members = Object.entries({ ...json, ...objectOf(json.message) });
  const present = members.filter(([, value]) => value && !(Array.isArray(value) && value.length === 0));
  const words = [...present.map(([name]) => name), String(json.type)].map((word) => word.toLowerCase());
  return NAMES.find(([, names]) => names.some((name) => words.includes(name)))?.[0] ?? "No text or files";
}

function objectOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}
