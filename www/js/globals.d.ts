// The files in this folder are plain scripts. The bundler joins some of them in one scope, after these definitions.

/** What both WebAssembly modules export. Calling it instantiates the module. */
interface WorkerExports {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  work(
    name: string,
    request: Uint8Array,
    listener: (fraction: number) => void,
  ): Uint8Array | undefined;
}

/** What the main module exports. */
interface MainExports extends WorkerExports {
  connectWorkers(open: (module: "main" | "lab") => Channel): void;
  mountPage(): void;
  reportOffline(ready: boolean, accept?: () => void): void;
  Widget: new (
    frame: HTMLElement,
    page: string,
    left: string | undefined,
    report: WidgetReport,
  ) => Widget;
  listCalculators(): object[];
  ModelHandle: {
    named(calculator: string, name?: string | null): ModelHandle;
    open(bytes: Uint8Array): ModelHandle;
  };
}

/** Why the engine would not answer. */
interface Refusal {
  error: string;
  field: string;
  problems: { field: string; message: string }[];
}

type WidgetReport = (result: object | null, error: Refusal | null) => void;

interface Widget {
  /** Throws a refusal if an attribute is wrong. */
  configure(attributes: (string | null)[][], modelFile?: Uint8Array): void;
  /** Frees the widget, and returns what a new one needs to carry on from here. */
  close(): string | undefined;
}

interface ModelHandle {
  describe(): { calculator: string };
  answer(rows: unknown[], explain: boolean, background?: unknown[]): (object | Refusal)[];
  free(): void;
}

/** A line to a worker. A call gives `null` when it was cancelled. */
interface Channel {
  call(
    name: string,
    request: Uint8Array,
    listener: (fraction: number) => void,
  ): Promise<Uint8Array | null>;
  cancel(): void;
}

/** wasm-bindgen's glue for the main module. It uses nothing outside itself, so its text can start a worker. */
declare function bindings(): MainExports;
/** The same for the spreadsheet and training module. */
declare function labBindings(): WorkerExports;

/** The addresses of the site's hashed files, relative to the page. */
declare const ASSETS: Record<"main" | "lab", { module: string; worker: string }>;

/** Where the main module is, for the API and the widget. */
declare const MODULE_URL: URL;
/** Where the full page is, for the widget's link. */
declare const PAGE_URL: URL;
/** The widget's style sheet. */
declare const STYLES: string;

/** What the API uses of Node, when it runs there. */
declare var process:
  | {
      getBuiltinModule?(name: "node:fs/promises"): {
        readFile(path: string | URL): Promise<BufferSource>;
      };
    }
  | undefined;
