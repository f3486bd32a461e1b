// What the ids of a conversation say about its customer.

/** The providers that name a person by the bare digits of their number. Any other's digits are a user id. */
const WITH_BARE_NUMBERS = ["meta-whatsapp", "whatsapp"];

function phoneNumberIn(id: string, provider: string): string | undefined {
  const digits = id.match(/^(?:whatsapp:)?\+?(\d{7,15})(?:@s\.whatsapp\.net|@c\.us)?$/)?.[1];
  return digits && (digits !== id || WITH_BARE_NUMBERS.includes(provider)) ? `+${digits}` : undefined;
}

/** The phone numbers as one dials them, and then the other ids. */
export function addressesOf(ids: readonly string[], provider: string): string[] {
  const numbers = ids.flatMap((id) => phoneNumberIn(id, provider) ?? []);
  return [...new Set([...numbers, ...ids.filter((id) => !phoneNumberIn(id, provider))])];
}
