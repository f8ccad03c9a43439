// <bondline-calculator>: its life in the host's document. What it shows comes from www/src/widget.
import { Widget, loadCalculator, loadExtras } from "@built/engine";
import { PAGE_URL, STYLES } from "@built/settings";
import { blobAddresses } from "./channel.js";
import { provideWorkers, startEngine } from "./engine.js";
import { fetchBytes, once, onceEach } from "./load.js";

/** Starts the engine for all widgets. @type {() => Promise<void>} */
let start;

/** @type {CSSStyleSheet | undefined} */
let sharedSheet;

/**
 * Whether an attribute is the widget's to judge, and not one of HTML's own or of some framework's.
 * @param {string} name
 */
function isSetting(name) {
  const global = [
    "class",
    "is",
    "tabindex",
    "contenteditable",
    "accesskey",
    "exportparts",
    "markdown",
  ];
  if (name === "model-src") return true;
  return (
    /^[a-z]\w*$/.test(name) &&
    !global.includes(name) &&
    !name.startsWith("item") &&
    !(name in HTMLElement.prototype)
  );
}

// A server that renders the host's page imports this module where there is no HTMLElement.
export class BondlineCalculator extends (globalThis.HTMLElement ??
  /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object))) {
  /** @type {{ result: object | null, error: Refusal | null }} */
  #outcome = { result: null, error: null };
  /** @type {Widget | undefined} */
  #widget;
  /** What the reader had entered when the element was last taken out of the document. */
  #left = /** @type {string | undefined} */ (undefined);
  /** @type {{ source: string, bytes: Promise<Uint8Array> } | undefined} */
  #modelFile;
  #wanted = false;
  #printing = false;
  #updates = 0;
  #frame = document.createElement("div");
  #message = document.createElement("p");
  #fallback = document.createElement("slot");
  #attributeObserver = new MutationObserver((changes) => {
    if (changes.some(({ attributeName }) => isSetting(attributeName ?? ""))) this.#update();
  });
  #viewObserver = new IntersectionObserver(
    (seen) => seen.some((entry) => entry.isIntersecting) && this.#wake(),
    {
      rootMargin: "300px",
    },
  );

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    // A constructed sheet is parsed once for all widgets, and passes the host's security policy.
    if (!sharedSheet) (sharedSheet = new CSSStyleSheet()).replaceSync(STYLES);
    root.adoptedStyleSheets = [sharedSheet];
    this.#message.setAttribute("part", "message");
    this.#message.setAttribute("role", "alert");
    this.#message.className = "failure";
    this.#message.hidden = true;
    this.#frame.className = "mount";
    root.append(this.#message, this.#fallback, this.#frame);
  }

  get result() {
    return this.#outcome.result;
  }

  get error() {
    return this.#outcome.error;
  }

  connectedCallback() {
    this.#attributeObserver.observe(this, { attributes: true });
    this.#viewObserver.observe(this);
    addEventListener("beforeprint", this.#print);
    addEventListener("afterprint", this.#print);
    // Printing cannot wait for a download, so that starts now even if every widget is off screen.
    this.#load().catch(() => {});
    this.#update();
  }

  disconnectedCallback() {
    this.#attributeObserver.disconnect();
    this.#viewObserver.disconnect();
    removeEventListener("beforeprint", this.#print);
    removeEventListener("afterprint", this.#print);
    this.#updates += 1;
    this.#wanted = false;
    this.#unmount();
  }

  #wake() {
    this.#viewObserver.disconnect();
    if (this.#wanted) return;
    this.#wanted = true;
    this.#update();
  }

  #print = (/** @type {Event} */ event) => {
    this.#printing = event.type === "beforeprint";
    this.#wanted = true;
    this.#update();
  };

  #unmount() {
    if (this.#widget) this.#left = this.#widget.close();
    this.#widget = undefined;
    this.#frame.replaceChildren();
    this.#fallback.hidden = false;
  }

  async #update() {
    this.#wanted ||= this.getAttribute("loading") === "eager";
    if (!this.#wanted) return;
    const update = ++this.#updates;
    try {
      const [modelFile] = await Promise.all([this.#fetchModel(), this.#load()]);
      if (update !== this.#updates) return;
      const attributes = this.getAttributeNames()
        .filter(isSetting)
        .map((name) => [name, this.getAttribute(name)]);
      // Charts are pixels, which no style sheet turns light for paper. The first theme counts.
      if (this.#printing) attributes.unshift(["theme", "light"]);
      this.#widget ??= new Widget(this.#frame, PAGE_URL.href, this.#left, this.#report);
      try {
        this.#widget.configure(attributes, modelFile);
      } catch {
        // The first download holds neither every model nor every calculator.
        await loadExtras();
        if (update !== this.#updates) return;
        this.#widget.configure(attributes, modelFile);
      }
      this.#message.hidden = this.#fallback.hidden = true;
    } catch (thrown) {
      if (update !== this.#updates) return;
      const cause =
        thrown instanceof Error
          ? { error: thrown.message, field: "", problems: [] }
          : /** @type {Refusal} */ (thrown);
      this.#unmount();
      this.#message.textContent = `This calculation cannot be shown. ${cause.error}`;
      this.#message.hidden = false;
      this.#report(null, cause);
    }
  }

  async #load() {
    await start();
    await loadCalculator(this.getAttribute("calculator") ?? "");
  }

  #fetchModel() {
    const source = this.getAttribute("model-src");
    if (!source) return (this.#modelFile = undefined);
    if (this.#modelFile?.source !== source) {
      const bytes = fetchBytes(source);
      bytes.catch(() => this.#modelFile?.bytes === bytes && (this.#modelFile = undefined));
      this.#modelFile = { source, bytes };
    }
    return this.#modelFile.bytes;
  }

  /** @type {WidgetReport} */
  #report = (result, error) => {
    const detail = (this.#outcome = { result, error });
    // Listeners may change or remove the widget, so they run after the engine has returned.
    queueMicrotask(() =>
      this.dispatchEvent(
        new CustomEvent("bondline-change", { detail, bubbles: true, composed: true }),
      ),
    );
  };
}

/**
 * @param {CompileFile} compile
 * @param {Parameters<typeof blobAddresses>[0]} readFile Gives a worker's script.
 */
export function defineElement(compile, readFile) {
  const compileFile = onceEach(compile);
  start = once(async () => {
    await startEngine(await compileFile("main"), compileFile);
    provideWorkers(compileFile, blobAddresses(readFile));
  });
  if (globalThis.customElements && !customElements.get("bondline-calculator")) {
    customElements.define("bondline-calculator", BondlineCalculator);
  }
}
