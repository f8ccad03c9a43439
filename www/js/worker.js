// The worker's end of a channel, which answers the page's requests in order. Each module has one.
import instantiate, { work } from "@built/engine";

/** @type {Promise<unknown> | undefined} */
let ready;

self.onmessage = async ({ data: { module, name, request } }) => {
  try {
    await (ready ??= instantiate({ module_or_path: module }));
    const reply = work(name, request, (fraction) => self.postMessage({ fraction }));
    if (!reply) throw new Error(`this module has no job named ${name}`);
    self.postMessage({ reply }, { transfer: [reply.buffer] });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
