// The page's end of a channel to a worker.

/**
 * An address for a worker's script, in a document that has no file of its own origin to start from.
 * @param {string} script
 */
export function workerAddress(script) {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/**
 * @param {string} address The worker's script.
 * @param {() => Promise<WebAssembly.Module>} compile
 * @param {Work} [local] Does the jobs on this thread if the document may not start workers.
 * @returns {Channel}
 */
export function openChannel(address, compile, local) {
  /** @type {Worker | undefined} */
  let worker;
  let forbidden = false;
  let cancels = 0;
  let interrupt = () => {};
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  function stop() {
    worker?.terminate();
    worker = undefined;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Parameters<Channel["call"]>} job
   * @returns {ReturnType<Channel["call"]>}
   */
  function send(module, [name, request, listener]) {
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ message) => {
        stop();
        reject(new Error(message));
      };
      const cannotStart = () => {
        forbidden = true;
        if (local) resolve(local(name, request, listener) ?? null);
        fail(
          "The background calculation could not start. Check the connection, then reload the page.",
        );
      };
      if (forbidden && local) return cannotStart();
      interrupt = () => resolve(null);
      try {
        worker ??= new Worker(address);
      } catch {
        return cannotStart();
      }
      worker.onerror = (event) => {
        event.preventDefault();
        cannotStart();
      };
      worker.onmessage = ({ data }) => {
        if (data.reply) resolve(data.reply);
        else if (data.failure)
          fail(`The calculation stopped, perhaps for lack of memory (${data.failure}).`);
        else listener(data.fraction);
      };
      worker.postMessage({ module, name, request }, local ? [] : [request.buffer]);
    });
  }

  return {
    call(...job) {
      const before = cancels;
      const reply = queue
        .then(compile)
        .then((module) => (cancels === before ? send(module, job) : null));
      queue = reply.then(
        () => {},
        () => {},
      );
      return reply;
    },
    cancel() {
      cancels += 1;
      stop();
      interrupt();
    },
  };
}
