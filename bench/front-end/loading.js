// The download, and the time to the first result.
import { SIZE_LIMIT, firstVisit } from "../../tests/browser/support/size.js";
import { against, figure, median } from "./support.js";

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
  const page = await browser.newPage({ serviceWorkers: "block" });
  const { files, total } = await firstVisit(page, server);
  await page.close();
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
  const figures = { gzipped_bytes: total, files, cold_ms: median(cold), cached_ms: median(cached) };
  return {
    title: "Size and the first result",
    columns: ["Download, KB gzipped", "First visit, ms", "From the offline copy, ms"],
    rows: [
      [
        against(total / 1000, SIZE_LIMIT / 1000),
        figure(figures.cold_ms),
        figure(figures.cached_ms),
      ],
    ],
    method:
      `The download is all that the page fetches for its first result, with every shipped model. CI holds it to ${SIZE_LIMIT / 1000} KB. ` +
      `The times run from navigation to the painted result, and are medians of ${ROUNDS} fresh profiles. The first visit is over ` +
      "loopback, so add the download's time on your network; the second is made with the server stopped.",
    figures,
  };
}
