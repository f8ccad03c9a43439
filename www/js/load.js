// Fetches and compiles a WebAssembly module, with a plain message for each way in which that fails.

let hasSimd = false;

/** Throws unless this engine runs WebAssembly with SIMD. */
export function requireSimd() {
  if (hasSimd) return;
  // A module of one function, which returns i8x16.popcnt(i8x16.splat(0)).
  const probe = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253,
    15, 253, 98, 11,
  ];
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(probe))) {
    throw new Error(
      "Bondline needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
        "Use Safari 16.4, Chrome or Edge 105, Firefox 121, or a later version.",
    );
  }
  hasSimd = true;
}

/** @param {string | URL} url */
export async function fetchBytes(url) {
  const failed = `Bondline could not load ${url}`;
  const unreachable = (/** @type {unknown} */ cause) => {
    throw new Error(`${failed}. Check the connection, then reload the page.`, { cause });
  };
  const response = await fetch(url).catch(unreachable);
  if (!response.ok)
    throw new Error(`${failed}: the server answered ${response.status}. Reload the page.`);
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

/** @param {string | URL} url */
export async function compileFrom(url) {
  requireSimd();
  const bytes = await fetchBytes(url);
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    const advice = String(url).includes("/.vite/deps/")
      ? 'Add optimizeDeps: { exclude: ["bondline"] } to the configuration of Vite.'
      : "Sign in to the network if it asks for that, or check that the file was published.";
    const cause = "the server sent a web page or other text in place of WebAssembly";
    throw new Error(`Bondline could not load ${url}: ${cause}. ${advice}`);
  }
  return WebAssembly.compile(bytes);
}

/**
 * Shares the first success of `make` between all callers. After a failure the next one retries.
 * @template T
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<T>} make
 * @returns {(...given: Arguments) => Promise<T>}
 */
export function once(make) {
  /** @type {Promise<T> | undefined} */
  let made;
  return (...given) =>
    (made ??= make(...given).catch((error) => {
      made = undefined;
      throw error;
    }));
}

/**
 * The same as `once`, for each name apart.
 * @template T
 * @param {(name: string) => Promise<T>} make
 * @returns {(name: string) => Promise<T>}
 */
export function onceEach(make) {
  /** @type {Record<string, () => Promise<T>>} */
  const makers = {};
  return (name) => (makers[name] ??= once(() => make(name)))();
}

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
