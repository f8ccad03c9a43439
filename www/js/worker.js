// The worker's end of a channel.
import { work } from "@built/engine";

/**
 * Answers the page's requests in order.
 * @param {(code: Code) => Promise<unknown>} start Starts this worker's module.
 */
export function serve(start) {
  /** @type {Promise<unknown> | undefined} */
  let ready;
  self.onmessage = async ({ data: { code, name, request } }) => {
    try {
      await (ready ??= start(code));
      const reply = work(name, request, (fraction) => self.postMessage({ fraction }));
      if (!reply) throw new Error(`this module has no job named ${name}`);
      self.postMessage({ reply }, { transfer: [reply.buffer] });
    } catch (error) {
      self.postMessage({ failure: String(error) });
    }
  };
}
