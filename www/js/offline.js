// Registers the service worker, and keeps asking it what is really on the device.
import { reportOffline } from "@built/engine";

export async function keepOffline() {
  const running = document.documentElement.dataset.version;

  /**
   * @param {"status" | "accept"} request
   * @returns {Promise<{ ready: boolean, update: boolean }>}
   */
  async function ask(request) {
    const worker = (await navigator.serviceWorker.getRegistration())?.active;
    if (worker?.scriptURL !== new URL("service-worker.js", location.href).href)
      return { ready: false, update: false };
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ request, running }, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  const accept = () => ask("accept").then(() => location.reload());

  async function check() {
    const { ready, update } = await ask("status").catch(() => ({ ready: false, update: false }));
    reportOffline(ready, update ? accept : undefined);
  }

  /** @param {ServiceWorker | null} worker */
  function follow(worker) {
    worker?.addEventListener(
      "statechange",
      () => ["activated", "redundant"].includes(worker.state) && check(),
    );
  }

  async function refresh() {
    try {
      const registration = await navigator.serviceWorker.register("service-worker.js", {
        updateViaCache: "none",
      });
      registration.onupdatefound = () => follow(registration.installing);
      follow(registration.installing ?? registration.waiting);
      if (!registration.active) return;
      registration.update().catch(() => {});
    } catch {
      // Storage is denied, the origin is not secure, or there is no network. The check tells.
    }
    await check();
  }

  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => document.hidden || check(), 60_000);
  // Only an installed page asks to be spared from eviction, as Firefox puts that to the user.
  if (matchMedia("(display-mode: standalone)").matches)
    navigator.storage?.persist?.().catch(() => {});
  await refresh();
}
