import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const axeSource = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** A Playwright page with the steps that most specs take. Things are found as a person would: by role and name. */
export function toTab(page) {
  const role =
    (kind) =>
    (name, within = page) =>
      within.getByRole(kind, { name, exact: typeof name === 'string' });
  const tab = {
    page,
    button: role('button'),
    link: role('link'),
    heading: role('heading'),
    region: role('region'),
    dialog: () => page.getByRole('dialog'),
    field: (label) => page.getByLabel(label).and(page.locator('input, textarea, select')),

    /** Waits until the text is on the page. */
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),

    /** Follows a link in the sidebar. */
    go: (name) => tab.link(name, page.getByRole('navigation', { name: 'Main' })).click(),

    /** Clicks, and returns the name and bytes of the file that the browser saves. */
    async download(control) {
      const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },

    /** Fails on serious faults of accessibility, and saves a screenshot if SCREENSHOT_DIR is set. */
    async review(name) {
      await page.locator('.late').first().waitFor({ state: 'detached' });
      await page.evaluate(axeSource);
      // Contrast is measured only once fades have ended. Spinners never do.
      await page.evaluate(`Promise.allSettled(document.getAnimations()
        .filter((each) => each.effect.getTiming().iterations === 1).map((each) => each.finished))`);
      const folder = process.env.SCREENSHOT_DIR;
      if (folder) {
        mkdirSync(folder, { recursive: true });
        await page.screenshot({ path: join(folder, `${name}.png`) });
      }
      const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false })`);
      const serious = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map((node) => `${name}: ${id}: ${node.html} ${node.failureSummary}`),
        );
      expect(serious).toEqual([]);
    },
  };
  return tab;
}
