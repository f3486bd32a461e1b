import assert from "node:assert/strict";
import { test } from "node:test";
import { addressesOf } from "./addresses";

test("each provider's spelling of a number comes first, once, and no other id passes for one", () => {
  const cases: [string, string[], string[]][] = [
    ["meta-whatsapp", ["US.77", "15550001234"], ["+15550001234", "US.77"]],
    ["twilio", ["whatsapp:US.77", "whatsapp:+15550001234"], ["+15550001234", "whatsapp:US.77"]],
    [
      "waha",
      ["9990001234@lid", "15550001234@c.us", "15550001234@s.whatsapp.net"],
      ["+15550001234", "9990001234@lid"],
    ],
    ["telegram-bot", ["15550001234"], ["15550001234"]],
  ];
  for (const [provider, ids, shown] of cases) assert.deepEqual(addressesOf(ids, provider), shown);
});
