// Just enough WebDriver to open an address and run a script in Firefox and in WebKitGTK, and in
// WebKitGTK to press buttons and pick files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import WebSocket from "ws";
import { onPath } from "../browser/support/chromium.js";
import { eventually, serve } from "../browser/support/index.js";

/** Starts a program with a home folder of its own. Both are gone when the test `t` ends. */
async function start(t, program, argumentsFor) {
  const home = await mkdtemp(join(tmpdir(), "bondline-smoke-"));
  const env = {
    ...process.env,
    HOME: home,
    XDG_CACHE_HOME: home,
    XDG_DATA_HOME: home,
    XDG_CONFIG_HOME: home,
  };
  const child = spawn(program, argumentsFor(home), {
    env,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const output = { text: "", home };
  child.stderr.on("data", (chunk) => (output.text += chunk));
  t.after(async () => {
    if (child.exitCode === null) await Promise.all([once(child, "exit"), process.kill(-child.pid)]);
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return output;
}

/** Firefox speaks WebDriver BiDi itself. */
async function firefox(t, program) {
  const output = await start(t, program, (home) => [
    "--headless",
    "--no-remote",
    "--profile",
    home,
    "--remote-debugging-port=0",
  ]);
  const address = await eventually(() => output.text.match(/listening on (ws:\S+)/)[1]);
  const socket = new WebSocket(`${address}/session`).on("error", () => {});
  await once(socket, "open");
  async function send(method, params) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const reply = JSON.parse((await once(socket, "message"))[0]);
    if (reply.error || reply.result.exceptionDetails) throw new Error(JSON.stringify(reply));
    return reply.result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    go: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async run(script, ...values) {
      const expression = `(async () => JSON.stringify(await (${script})(...${JSON.stringify(values)}) ?? null))()`;
      return JSON.parse(
        (await send("script.evaluate", { expression, target: { context }, awaitPromise: true }))
          .result.value,
      );
    },
  };
}

/** WebKitGTK has no headless mode, so it gets a virtual screen. */
async function webkit(t, program) {
  const spare = await serve();
  await spare.stop();
  const { home } = await start(t, "xvfb-run", () => [
    "--auto-servernum",
    program,
    `--port=${new URL(spare.url).port}`,
  ]);
  async function send(path, body) {
    const response = await fetch(
      spare.url + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  }
  await eventually(() => send("status"));
  const { sessionId } = await send("session", { capabilities: {} });
  async function sendTo(xpath, action, body) {
    const found = await send(`session/${sessionId}/element`, { using: "xpath", value: xpath });
    return send(`session/${sessionId}/element/${Object.values(found)[0]}/${action}`, body);
  }
  return {
    downloads: home,
    press: (label) => eventually(() => sendTo(`//button[.="${label}"]`, "click", {})),
    pick: (label, text) =>
      eventually(() => sendTo(`//label[contains(., "${label}")]/input`, "value", { text })),
    go: (url) => send(`session/${sessionId}/url`, { url }),
    run: (script, ...args) =>
      send(`session/${sessionId}/execute/sync`, {
        script: `return (${script})(...arguments)`,
        args,
      }),
  };
}

export const BROWSERS = [
  { name: "Firefox", program: onPath("firefox-esr", "firefox"), open: firefox },
  { name: "WebKit", program: onPath("WebKitWebDriver"), open: webkit },
];
