// The files in this folder are plain scripts. The bundler joins some of them in one scope, after these definitions.

/** What both WebAssembly modules export. Calling it instantiates the module. */
interface WorkerExports {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  work(name: string, request: Uint8Array, listener: (fraction: number) => void): Uint8Array | undefined;
}

/** What the main module exports. */
interface MainExports extends WorkerExports {
  connectWorkers(open: (module: "main" | "lab") => Channel): void;
  mountPage(): void;
  reportOffline(ready: boolean, accept?: () => void): void;
}

/** A line to a worker. A call gives `null` when it was cancelled. */
interface Channel {
  call(name: string, request: Uint8Array, listener: (fraction: number) => void): Promise<Uint8Array | null>;
  cancel(): void;
}

/** wasm-bindgen's glue for the main module. It uses nothing outside itself, so its text can start a worker. */
declare function bindings(): MainExports;
/** The same for the spreadsheet and training module. */
declare function labBindings(): WorkerExports;

/** The addresses of the site's hashed files, relative to the page. */
declare const ASSETS: Record<"main" | "lab", { module: string; worker: string }>;
