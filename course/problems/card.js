// The box and the buttons. Python decides what each press leads to.
function render({ model, el }) {
  const { still, pools } = model.get("state");
  // Without the attribute, JupyterLab would take the keys as its shortcuts.
  el.innerHTML = `<div class="ols-answer ols-live" data-lm-suppress-shortcuts="true">
    <style>.${still} { display: none }</style>
    <div class="ols-row">
      <label>Your answer <input autocomplete="off" autocapitalize="off" spellcheck="false"></label>
      <button value="check">Check</button>
      <button value="solution">Show the solution</button>
      <button value="another">Another</button>
      <select aria-label="Take problems from" ${pools.length > 1 ? "" : "hidden"}></select>
    </div>
    <div class="ols-advice" id="${still}-advice"></div><div class="ols-stopped" role="status"></div></div>`;
  const [form, box, menu, advice] = [".ols-answer", "input", "select", ".ols-advice"].map((part) => el.querySelector(part));
  box.setAttribute("aria-describedby", advice.id);
  menu.append(...pools.map((pool) => new Option(pool)));

  let shown;
  function show() {
    const state = model.get("state");
    if (state.number !== shown) box.value = "";
    shown = state.number;
    advice.innerHTML = state.advice;
    menu.value = state.pool;
    form.dataset.tone = state.tone;
    box.readOnly = state.isOver;
    for (const button of el.querySelectorAll("button:not([value=another])")) button.disabled = state.isOver;
  }
  model.on("change:state", show);
  show();

  const press = (button) => model.send({ button, number: shown, text: box.value, pool: menu.value });
  box.addEventListener("keydown", ({ key, repeat, isComposing }) => {
    if (key === "Enter" && !repeat && !isComposing) press("enter");
  });
  menu.onchange = () => press("pool");
  for (const button of el.querySelectorAll("button")) {
    button.onclick = () => {
      press(button.value);
      box.focus({ preventScroll: true });
    };
  }
  // The outputs around the box are ipywidgets' own, which has no way to ask that they be read aloud.
  form.addEventListener("focusin", () => {
    const parts = el.closest(".ols-practice").querySelectorAll(".ols-question, .ols-verdict, .ols-solution");
    for (const part of parts) part.ariaLive = "polite";
  });

  function stop() {
    el.querySelector(".ols-stopped").textContent =
      "The kernel has stopped or restarted. Run this cell again to go on where you were.";
    el.querySelector(".ols-row").inert = true;
  }
  const removed = new AbortController();
  whenKernelStops(model, stop, removed.signal);
  return () => removed.abort();
}

export default { render };
