// The modules that pkg-config/bundle makes for each script, and the types that they share.

/** wasm-bindgen's glue. The lab module has only the default export and `work`. */
declare module "@built/engine" {
  export default function instantiate(options: {
    module_or_path: WebAssembly.Module;
  }): Promise<EngineExports>;
  export const work: Work;
  export function connectWorkers(open: (module: ModuleName) => Channel): void;
  export function mountPage(): Promise<void>;
  export function loadCalculator(name: string): Promise<void>;
  export function loadExtras(): Promise<void>;
  export function reportOffline(ready: boolean, accept?: () => void): void;
  export function listCalculators(): object[];
  export function softeningCurve(inputs: unknown, law?: string): object;

  export class Widget {
    constructor(frame: HTMLElement, page: string, left: string | undefined, report: WidgetReport);
    /** Throws a refusal if an attribute is wrong. */
    configure(attributes: (string | null)[][], modelFile?: Uint8Array): void;
    /** Frees the widget, and returns what a new one needs to carry on from here. */
    close(): string | undefined;
  }

  export class ModelHandle {
    static named(calculator: string, name?: string | null): ModelHandle;
    static open(bytes: Uint8Array): ModelHandle;
    calibrated(tests: unknown[]): ModelHandle;
    working(inputs: unknown): object[];
    size(inputs: unknown, inUsSizes: boolean): object;
    describe(): { calculator: string };
    answer(rows: unknown[], explain: boolean, background?: unknown[]): (object | Refusal)[];
    free(): void;
  }
}

/** What is only known once the modules are built. Each script is given those that it imports. */
declare module "@built/settings" {
  /** The names of the files that each part needs. A development build has no parts. */
  export const PART_FILES: Partial<Record<string, string[]>>;
  /** The files of the extras as Base64, by name. */
  export const EXTRAS: Record<string, string>;
  /** The site's hashed modules, parts and workers' scripts by name, relative to the page. */
  export const PATHS: Record<string, string>;
  /** Where the package has what its widget may load on demand, other than the lab. */
  export const PART_URLS: Record<string, URL>;
  /** Where the main module is, for the API and the widget. */
  export const MODULE_URL: URL;
  /** Where the full page is, for the widget's link. */
  export const PAGE_URL: URL;
  /** The widget's style sheet. */
  export const STYLES: string;
}

type ModuleName = "main" | "lab";

/** What the main module shares with its parts. */
type EngineExports = { memory: WebAssembly.Memory; __indirect_function_table: WebAssembly.Table };

/** Compiles a module, or a file of a part, by its name. */
type CompileFile = (file: string) => Promise<WebAssembly.Module>;

/** What a worker runs: its script's address, a module, and the parts that its jobs need. */
interface Code {
  script: string;
  module: WebAssembly.Module;
  files: Record<string, WebAssembly.Module>;
}

/** Does a job, or gives nothing if the module has none of that name. */
type Work = (
  name: string,
  request: Uint8Array,
  listener: (fraction: number) => void,
) => Uint8Array | undefined;

/** Why the engine would not answer. */
interface Refusal {
  error: string;
  field: string;
  problems: { field: string; message: string }[];
}

type WidgetReport = (result: object | null, error: Refusal | null) => void;

/** A line to a worker. A call gives `null` when it was cancelled. */
interface Channel {
  call(
    name: string,
    request: Uint8Array,
    listener: (fraction: number) => void,
  ): Promise<Uint8Array | null>;
  cancel(): void;
}

/** What the API uses of Node, when it runs there. */
declare var process:
  | {
      getBuiltinModule?(name: "node:fs/promises"): {
        readFile(path: string | URL): Promise<BufferSource>;
      };
    }
  | undefined;
