#!/usr/bin/env bash
# Installs the last commit with plain pip, from a wheel and from a git address, and tries it with no R.
set -euo pipefail
project="$(cd "$(dirname "$0")/.." && pwd)"
folder="$(mktemp -d)"
trap 'rm -rf "$folder"' EXIT
cd "$folder"

git clone --quiet "$project" source
python -m build --wheel --outdir dist source >/dev/null
python -m venv venv
for package in dist/*.whl "git+file://$project"; do
    venv/bin/pip install --quiet --disable-pip-version-check "$package"
    PATH="$folder/venv/bin" python "$project/tests/installed.py" "$project/README.md"
    venv/bin/pip uninstall --quiet --yes lexcues
done
