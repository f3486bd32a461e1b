// Measures an operator's list of 10,000 empty workspaces, against the albumd that $ALBUMD names.
import { Deployment, OPERATOR_TOKEN } from "../e2e/support/deployment";
import { launchChromium } from "../e2e/support/programs";

const WORKSPACES = 10_000;

const albumd = await Deployment.launch();
const browser = await launchChromium();

async function time(what: string, action: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await action();
  console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
}

try {
  await albumd.addWorkspaces(WORKSPACES - 1);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(600_000);
  const row = (name: string) => page.getByRole("link", { name });

  await time("From signing in until all are checked", async () => {
    await time("From signing in until the first row has its health", async () => {
      await page.goto(`${albumd.url}/#token=${OPERATOR_TOKEN}`, { waitUntil: "commit" });
      await row("cafe-0").getByText("Well").waitFor();
    });
    await page.getByText("of 10,000 workspaces checked so far").waitFor();
    await time("Meanwhile, from typing a name until its row has its health", async () => {
      await page.getByLabel("Find a workspace").fill("cafe-9998");
      await row("cafe-9998").getByText("Well").waitFor();
    });
    await page.getByText("10,000 workspaces, with").waitFor();
  });
} finally {
  await browser.close();
  await albumd.close();
}
