// Shows the parts that Python draws, and tells Python where a handle is dragged to.
function render({ model, el }) {
  const { title, description, alt, still } = model.get("heading");
  el.innerHTML = `<div class="ols-picture ols-live">
    <style>.${still}, img[src*="${still}"] { display: none }</style>
    <div class="ols-title">${title}</div><div class="ols-description">${description}</div>
    <div class="ols-stopped" role="status"></div>
    <div class="ols-scene">
      <svg class="ols-marks" viewBox="0 0 600 340" role="img"></svg><div class="ols-numbers"></div>
    </div>
    <div aria-live="polite"><div class="ols-notice"></div><div class="ols-caption"></div></div></div>`;
  el.querySelector("svg").setAttribute("aria-label", alt);
  const removed = new AbortController();
  showParts(model, el);
  reportDrags(model, el.querySelector("svg"));
  reportHolding(model, el, removed.signal);
  whenKernelStops(model, () => stop(el), removed.signal);
  return () => removed.abort();
}

function showParts(model, el) {
  const svg = el.querySelector("svg");
  const slots = [".ols-numbers", ".ols-caption", ".ols-notice"].map((slot) => el.querySelector(slot));
  const words = slots.length;
  const shown = [];
  function draw() {
    const parts = [...model.get("parts")];
    parts.splice(words, 0, model.get("backdrop"), model.get("scenery"));
    // A scene may have fewer panels than the one before it.
    while (parts.length < shown.length) parts.push("");
    parts.forEach((part, i) => {
      slots[i] ??= svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
      if (part === shown[i]) return;
      const wanted = slots[i].cloneNode();
      wanted.innerHTML = shown[i] = part;
      match(slots[i], wanted);
    });
  }
  for (const trait of ["parts", "backdrop", "scenery"]) model.on(`change:${trait}`, draw);
  draw();
}

// Changes only what differs. A new element would be tried against every style rule of JupyterLab.
function match(node, wanted) {
  const [children, others] = [[...node.childNodes], [...wanted.childNodes]];
  children.slice(others.length).forEach((child) => child.remove());
  others.forEach((other, i) => {
    const child = children[i];
    if (!child) node.append(other);
    else if (child.isEqualNode(other)) return;
    else if (shape(child) !== shape(other)) child.replaceWith(other);
    else if (child.nodeType === Node.TEXT_NODE) child.data = other.data;
    else {
      for (const name of other.getAttributeNames()) {
        const value = other.getAttribute(name);
        if (child.getAttribute(name) !== value) child.setAttribute(name, value);
      }
      match(child, other);
    }
  });
}

const shape = (node) => `${node.nodeName} ${node.getAttributeNames?.()}`;

function reportDrags(model, svg) {
  svg.onpointerdown = (down) => {
    const { handle, grip } = down.target.dataset;
    if (!handle || down.button) return;
    const [x, y, xPerPixel, yPerPixel] = JSON.parse(grip);
    const zoom = svg.getScreenCTM().a;
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (move) => {
      const [right, below] = [(move.x - down.x) / zoom, (move.y - down.y) / zoom];
      model.set("drag", [handle, x + right * xPerPixel, y + below * yPerPixel, move.timeStamp]);
      model.save_changes();
    };
  };
  svg.onlostpointercapture = () => (svg.onpointermove = null);
}

// The scale stays as it is for as long as a handle or a slider is held.
function reportHolding(model, el, signal) {
  function hold(held) {
    if (held === model.get("held")) return;
    model.set("held", held);
    model.save_changes();
  }
  const grabs = ({ target, button }) =>
    !button && el.closest(".ols-explorer")?.contains(target) && target.closest("[data-handle], .noUi-target");
  const options = { capture: true, signal };
  addEventListener("pointerdown", (down) => grabs(down) && hold(true), options);
  for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => hold(false), options);
}

function stop(el) {
  el.querySelector(".ols-stopped").textContent =
    "The kernel has stopped or restarted, so this picture no longer moves. Run the cells above, then this one.";
  const parts = el.closest(".ols-explorer")?.querySelectorAll(".ols-controls, .ols-buttons") ?? [];
  for (const part of parts) part.inert = true;
}

function helpKeyboard({ target }) {
  if (!target.closest?.(".ols-explorer")) return;
  // JupyterLab would take a menu's arrow keys, to move between cells.
  if (target.matches("select")) target.dataset.lmSuppressShortcuts = "true";
  // ipywidgets gives a slider no name, and its position for a value. Screen readers need the real ones.
  if (target.role === "slider") {
    const slider = target.closest(".widget-slider");
    target.ariaLabel = slider.querySelector(".widget-label").textContent;
    target.ariaValueText = slider.querySelector(".widget-readout").textContent;
  }
}
// This script is run for every explorer, and the page needs the listener once.
globalThis.olsHelpKeyboard ??= helpKeyboard;
for (const event of ["focusin", "keyup"]) document.addEventListener(event, globalThis.olsHelpKeyboard);

export default { render };
