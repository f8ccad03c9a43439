// The download, and the time to the first result.
import { calculators } from "../../dist/package/bondline.js";
import { pageDownload, widgetDownload } from "../../tests/browser/support/size.js";
import { figure, median } from "./support.js";

const ROUNDS = 5;

/** Runs in the page before its own scripts. */
function watchFirstResult() {
  window.firstResult = new Promise((resolve) => {
    const look = () =>
      /\d/.test(document.querySelector('output[name="estimate"]')?.textContent)
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    look();
  });
}

async function timeVisit(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  const time = await page.evaluate(() => window.firstResult);
  await page.locator('.offline[data-state="ready"]').waitFor();
  await page.close();
  return time;
}

export async function loading({ browser, server, url }) {
  const sizes = [];
  for (const download of [pageDownload, widgetDownload]) {
    const totals = [];
    for (const { name } of calculators()) {
      const page = await browser.newPage({ serviceWorkers: "block" });
      totals.push((await download(page, server, name)).total / 1000);
      await page.close();
    }
    sizes.push(totals[0], Math.max(...totals));
  }
  const [cold, cached] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const context = await browser.newContext();
    await context.addInitScript(watchFirstResult);
    cold.push(await timeVisit(context, url));
    await server.stop();
    cached.push(await timeVisit(context, url));
    await server.restart();
    await context.close();
  }
  return {
    title: "Size and the first result",
    columns: [
      "Page, KB",
      "At most",
      "Widget, KB",
      "At most",
      "First visit, ms",
      "From the offline copy, ms",
    ],
    rows: [[...sizes, median(cold), median(cached)].map(figure)],
    method:
      "The sizes are of all that is fetched for the first result, gzipped. They are those " +
      "for `ebr`, and the largest for any calculator. The rest " +
      "[loads on demand](development.md#loading-on-demand). " +
      "The times are the page's, from navigation to the painted result, and are medians of " +
      `${ROUNDS} fresh profiles. The first visit is over loopback, so add the download's time on ` +
      "your network; the second is made with the server stopped.",
  };
}
