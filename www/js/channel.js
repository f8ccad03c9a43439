// The page's end of a channel to a worker.
import { onceEach } from "./load.js";

/**
 * Addresses for workers' scripts, in a document that has no file of its own origin to start from.
 * @param {(file: string) => Promise<Uint8Array<ArrayBuffer>>} readFile
 */
export function blobAddresses(readFile) {
  return onceEach(async (name) => {
    const script = await readFile(`${name}-worker`);
    return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  });
}

/**
 * @param {() => Promise<Code>} gather
 * @param {(...job: Parameters<Work>) => Promise<ReturnType<Work>>} [local] Does the jobs on this
 * thread if the document may not start workers.
 * @returns {Channel}
 */
export function openChannel(gather, local) {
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
   * @param {Code} code
   * @param {Parameters<Channel["call"]>} job
   * @returns {ReturnType<Channel["call"]>}
   */
  function send(code, [name, request, listener]) {
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ message) => {
        stop();
        reject(new Error(message));
      };
      const cannotStart = () => {
        forbidden = true;
        if (local) resolve(local(name, request, listener).then((reply) => reply ?? null));
        fail(
          "The background calculation could not start. Check the connection, then reload the page.",
        );
      };
      if (forbidden && local) return cannotStart();
      interrupt = () => resolve(null);
      try {
        worker ??= new Worker(code.script);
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
      worker.postMessage({ code, name, request }, local ? [] : [request.buffer]);
    });
  }

  return {
    call(...job) {
      const before = cancels;
      const reply = queue
        .then(gather)
        .then((code) => (cancels === before ? send(code, job) : null));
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
