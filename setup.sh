#!/usr/bin/env bash
# Sets merit up on Debian or Ubuntu: system packages, then a Python environment in .venv.
# Usage: ./setup.sh [EXTRA...]    Extras: dev, ray, bench, bertscore. PYTHON picks the interpreter.
set -euo pipefail
cd "$(dirname "$0")"

extras=$(IFS=,; echo "$*")
groups='office|fonts|blender'
[[ ",$extras," == *,dev,* ]] && groups+='|tests'
[[ ",$extras," == *,bench,* ]] && groups+='|specimens'
packages=$(sed -nE "s/^($groups): //p" assets/debian-packages.txt)
command -v "${PYTHON:-python3}" >/dev/null && "${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null ||
    packages+=' python3-venv'

if ! command -v apt-get >/dev/null; then
    echo "No apt here: install LibreOffice and fonts yourself; 'merit doctor' says what is missing." >&2
else
    missing=$(for package in $packages; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
    done)
    if [[ -n $missing ]]; then
        as_root=$([[ $EUID == 0 ]] || echo sudo)
        $as_root apt-get update -qq
        # shellcheck disable=SC2086
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    fi
fi

[[ -x .venv/bin/python ]] || "${PYTHON:-python3}" -m venv .venv
[[ -x .venv/bin/uv ]] || .venv/bin/python -m pip install --quiet uv==0.14.0
pins=constraints/python$(.venv/bin/python -c 'import sys; print("%d.%d" % sys.version_info[:2])').txt
[[ -f $pins ]] || pins=/dev/null
# pip takes the build of torch that this machine is set up for, such as one without CUDA.
if [[ ",$extras," =~ ,(bench|bertscore), ]] && ! .venv/bin/python -m pip show --quiet torch 2>/dev/null; then
    .venv/bin/python -m pip install --quiet --no-compile torch==2.13.0
fi
# The system's certificates, as pip and apt use them, so that company proxies work.
.venv/bin/uv pip install --quiet --system-certs --compile-bytecode --python .venv/bin/python \
    --constraints "$pins" --editable ".${extras:+[$extras]}"
.venv/bin/merit doctor
