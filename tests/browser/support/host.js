// A stranger's page that holds widgets.
import { eventually, newPage, serveFor } from "./index.js";

/** Opens `body` on one loopback port, with the widget's script from the site on another. */
export async function openHost(t, body, { pages, headers, intercept, prepare, ...options } = {}) {
  const site = await serveFor(t, {
    base: "/bondline/",
    headers: { "access-control-allow-origin": "*" },
    intercept,
  });
  const html = `<!doctype html><html lang="en"><title>Guide</title>
    <script type="module" src="${site.url}bondline-widget.js"></script><main>${body}</main></html>`;
  const host = await serveFor(t, {
    pages: { "index.html": html, ...pages },
    headers: headers?.(site),
  });
  const opened = await newPage(t, options);
  if (prepare) await opened.page.addInitScript(prepare);
  await opened.page.goto(host.url);
  return { ...opened, site, host, widget: opened.page.locator("bondline-calculator").first() };
}

export const element = (attributes, content = "") =>
  `<bondline-calculator ${Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(" ")}>${content}</bondline-calculator>`;

export const resultOf = (widget) => widget.evaluate((element) => element.result);

/** The widget's result, once it has Shapley values. */
export const explainedBy = (widget) =>
  eventually(async () => {
    const result = await resultOf(widget);
    if (!result?.shapley)
      throw new Error(
        `No explanation yet: ${JSON.stringify(await widget.evaluate((e) => e.error))}`,
      );
    return result;
  });

export const setAttribute = (widget, name, value) =>
  widget.evaluate(
    (element, [name, value]) =>
      value === null ? element.removeAttribute(name) : element.setAttribute(name, value),
    [name, value],
  );
