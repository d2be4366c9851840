// ipywidgets leaves a widget on the screen when its kernel is gone. Only JupyterLab gives us the kernel.
function whenKernelStops(model, stop, signal) {
  const kernel = model.widget_manager?.kernel;
  const check = (_, status) => ["restarting", "autorestarting", "dead"].includes(status) && stop();
  kernel?.statusChanged?.connect(check);
  kernel?.disposed?.connect(stop);
  signal.onabort = () => {
    kernel?.statusChanged?.disconnect(check);
    kernel?.disposed?.disconnect(stop);
  };
}

