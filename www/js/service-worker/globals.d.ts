// The bundler puts these before the service worker.

/** A hash of everything in this version. */
declare const VERSION: string;
/** Each file to keep, with its subresource integrity. The page's is empty. */
declare const FILES: Record<string, string>;
