// The iframe form: `embed.html#/ebr?fc_MPa=38&lock=fc_MPa` shows the widget with those attributes.

function showEmbedded() {
  const [path, query] = location.hash.split("?");
  const widget = document.createElement("bondline-calculator");
  widget.textContent = "Loading Bondline…";
  for (const [name, value] of new URLSearchParams(query)) {
    // Anyone can write this address, so it sets nothing of HTML's own, nor the widget's link.
    const key = name.toLowerCase();
    if (/^[a-z][\w-]*$/.test(key) && !(key in HTMLElement.prototype) && key !== "page")
      widget.setAttribute(key, value);
  }
  widget.setAttribute("calculator", path.replace(/^#\/?/, ""));
  widget.setAttribute("loading", "eager");
  document.querySelector("main")?.replaceChildren(widget);
}

addEventListener("hashchange", showEmbedded);
showEmbedded();
