// A static server on loopback that a test can stop, move to a sub-path, or make misbehave.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const DIST = join(ROOT, "dist");

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

/**
 * Serves the folder `root` under the path `base`. `pages` maps paths to contents that are served in place of files.
 * `intercept(path, response)` returns true when it has answered. All three can be changed on the returned object.
 */
export async function serve({
  root = join(DIST, "site"),
  base = "/",
  pages = {},
  headers = {},
  intercept,
} = {}) {
  const site = { root, pages, intercept, requests: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    site.requests.push(pathname);
    if (!pathname.startsWith(base)) return response.writeHead(404).end();
    const path = decodeURIComponent(pathname.slice(base.length)).replace(/(^|\/)$/, "$1index.html");
    if (await site.intercept?.(path, response)) return;
    const body =
      site.pages[path] ??
      (await readFile(join(site.root, normalize(`/${path}`))).catch(() => null));
    if (body === null) return response.writeHead(404).end();
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "cache-control": "no-store", ...headers })
      .end(body);
  });
  const listen = (port) => new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  await listen(0);
  const { port } = server.address();
  return Object.assign(site, {
    url: `http://127.0.0.1:${port}${base}`,
    restart: () => listen(port),
    stop: () =>
      new Promise((resolve) => {
        server.close(resolve);
        server.closeAllConnections();
      }),
  });
}
