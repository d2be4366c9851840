"""A kernel of this installation's Python, whatever kernels the user has registered."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from autograder.errors import TeachError

SECONDS_A_CELL = 120


@contextmanager
def kernel_for(notebook: NotebookNode, cwd: Path, environment: Mapping[str, str]) -> Iterator[NotebookClient]:
    """`environment` is added to this process's."""
    with ExitStack() as stack:
        private = Path(stack.enter_context(TemporaryDirectory()))
        # Ports are chosen a second before the kernel binds them, and it dies if another program took one.
        address = {} if os.name == "nt" else {"transport": "ipc", "ip": str(private / "k")}
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **address)
        client = NotebookClient(
            notebook, manager, timeout=SECONDS_A_CELL, interrupt_on_timeout=True, coalesce_streams=True
        )
        log = stack.enter_context((private / "log").open("w+", encoding="utf-8", errors="replace"))
        options = {"cwd": cwd, "env": {**os.environ, **environment}, "stdout": subprocess.DEVNULL}
        try:
            stack.enter_context(client.setup_kernel(cleanup_kc=True, stderr=log, **options))
        except RuntimeError as error:
            log.seek(0)
            cause = [str(error), *log.read().strip().splitlines()][-1]
            raise TeachError(f"Python could not be started to run the lessons: {cause}") from None
        yield client
