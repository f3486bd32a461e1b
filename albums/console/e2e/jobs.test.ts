import assert from "node:assert/strict";
import { SendResult } from "../src/gen/albumd/v1/work_service_pb";
import { scenario } from "./support/scenario";
import { received } from "./support/webhooks";

scenario("a message shows its job until it is answered", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "How much?" }));
  await open();
  const card = page.getByRole("article", { name: "Message" });
  await card.getByText("Waiting", { exact: true }).waitFor();
  const { leaseId } = await albumd.claimJob();
  await card.getByText("Being worked on").waitFor();

  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.SENT, note: "<b>40</b> euros" });
  await card.getByText("Answered", { exact: true }).waitFor();
  await card.getByText("<b>40</b> euros").waitFor();
});

scenario(
  "a late photo says that the bot did not get it, and is handed on",
  async ({ albumd, page, open, photo }) => {
    await albumd.send(photo("lamp", 1));
    await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
    await albumd.send(photo("lamp", 2));
    await open();
    await page.getByRole("link", { name: "Details" }).click();
    const late = page.getByRole("complementary").locator(".chapter", { hasText: "lamp 2" });

    await late.getByText("The bot did not get this.").waitFor();
    await late.getByRole("button", { name: "Hand it to bot" }).click();
    await late.getByText("Waiting", { exact: true }).waitFor();
    assert.deepEqual(
      (await albumd.claimJob()).messages.map(({ text }) => text),
      ["lamp 2"],
    );
  },
);
