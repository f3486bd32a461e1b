import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe objects to, and whatever reaches past the right edge of the window. */
export async function faultsOf(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const tooWide = await page
    .locator("a, button, input, select, .card, .bubble, .callout")
    .evaluateAll((all) =>
      all
        .filter(
          (one) =>
            one.checkVisibility({ visibilityProperty: true }) &&
            one.getBoundingClientRect().right > innerWidth,
        )
        .map((one) => `too wide: ${one.outerHTML.slice(0, 80)}`),
    );
  return [
    ...violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    ...tooWide,
  ];
}
