// The worker's end of a channel.
/* exported serve */

/**
 * Answers the page's requests in order. Its text is sent to workers, so it must use nothing outside itself.
 * @param {WorkerExports} wasm
 */
function serve(wasm) {
  /** @type {Promise<unknown> | undefined} */
  let ready;
  self.onmessage = async ({ data: { module, name, request } }) => {
    try {
      await (ready ??= wasm({ module_or_path: module }));
      const reply = wasm.work(name, request, (fraction) => self.postMessage({ fraction }));
      if (!reply) throw new Error(`this module has no job named ${name}`);
      self.postMessage({ reply }, { transfer: [reply.buffer] });
    } catch (error) {
      self.postMessage({ failure: String(error) });
    }
  };
}
