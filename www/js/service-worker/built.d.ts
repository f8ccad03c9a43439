/** What pkg-config/bundle tells the service worker. */
declare module "@built/settings" {
  /** A hash of everything in this version. */
  export const VERSION: string;
  /** Each file to keep, with its subresource integrity. That of HTML is empty. */
  export const FILES: Record<string, string>;
}
