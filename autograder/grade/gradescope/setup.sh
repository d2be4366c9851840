#!/usr/bin/env bash
# Gradescope runs this once, while it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..

# Students' code runs as another user, who must be able to read Python and the engine, and cannot enter root's home.
umask 022
chmod a+x . source
chmod -R a+rX source/engine
export UV_PYTHON_INSTALL_DIR="$PWD/python"

# Gradescope's own Python may be too old. uv finds a newer one outside root's home, or fetches it.
python3 -m pip install --quiet --target installer uv
PATH=/usr/local/bin:/usr/bin:/bin installer/bin/uv venv --quiet --python '>=3.11' environment
installer/bin/uv pip install --quiet --compile-bytecode --python environment/bin/python -r source/requirements.txt
environment/bin/python -m compileall -q source/engine
# Otherwise every run would list the fonts anew.
environment/bin/python -c 'import matplotlib.font_manager'
# The engine is found as an installed package is, by the grader's own processes too.
echo "$PWD/source/engine" > "$(environment/bin/python -c 'import site; print(site.getsitepackages()[0])')/engine.pth"
