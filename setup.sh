#!/usr/bin/env bash
# Sets merit up on Debian or Ubuntu: system packages, then a Python environment in .venv.
# Usage: ./setup.sh [EXTRA...]    Extras: dev, ray, s3, bench, bertscore. PYTHON picks the interpreter.
set -euo pipefail
cd "$(dirname "$0")"

extras=$(IFS=,; echo "$*")
python=${PYTHON:-python3}
export UV_SYSTEM_CERTS=1  # as pip and apt have it, so that company proxies work

debian_packages() {
    local groups='office|fonts|blender'
    [[ ",$extras," == *,dev,* ]] && groups+='|tests'
    [[ ",$extras," == *,bench,* ]] && groups+='|specimens'
    [[ $(uname -m) == x86_64 ]] || groups+='|no-wheel'
    sed -nE "s/^($groups): //p" assets/debian-packages.txt
    "$python" -c 'import ensurepip' 2>/dev/null || echo python3-venv
}

install_packages() {
    local missing offered=() as_root=
    missing=$(for package in $(debian_packages); do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
    done)
    [[ -n $missing ]] || return 0
    [[ $EUID == 0 ]] || as_root=sudo
    $as_root apt-get update -qq
    for package in $missing; do
        if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
            offered+=("$package")
        else
            echo "This system has no package $package; going on without it." >&2
        fi
    done
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}"
}

identity() { "$1" -c 'import sys; print(sys.base_prefix, sys.version_info[:2])' 2>/dev/null; }
is_recent() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

make_environment() {
    if [[ -n ${PYTHON:-} ]] && ! identity "$PYTHON" >/dev/null; then
        echo "PYTHON names $PYTHON, which does not run." >&2
        exit 2
    fi
    if is_recent .venv/bin/python; then
        if [[ -z ${PYTHON:-} ]] || ! is_recent "$PYTHON" || [[ $(identity .venv/bin/python) == "$(identity "$PYTHON")" ]]; then
            return 0
        fi
        echo "Making .venv anew, with $PYTHON." >&2
    fi
    if is_recent "$python" && "$python" -c 'import ensurepip' 2>/dev/null; then
        "$python" -m venv --clear .venv
        return 0
    fi
    local scratch wanted=3.11
    is_recent "$python" && wanted=$(command -v "$python") || echo "merit needs Python 3.11 or newer; uv provides it." >&2
    "$python" -c 'import ensurepip' 2>/dev/null || python=/usr/bin/python3
    scratch=$(mktemp -d)
    "$python" -m venv "$scratch"
    "$scratch/bin/python" -m pip install --quiet uv==0.14.0
    "$scratch/bin/uv" venv --quiet --no-project --clear --seed --python "$wanted" .venv
    rm -rf "$scratch"
}

if command -v apt-get >/dev/null; then
    install_packages
else
    echo "No apt here: install LibreOffice and fonts yourself; 'merit doctor' says what is missing." >&2
fi
make_environment
[[ -x .venv/bin/uv ]] || .venv/bin/python -m pip install --quiet uv==0.14.0
pins=constraints/python$(.venv/bin/python -c 'import sys; print("%d.%d" % sys.version_info[:2])').txt
[[ -f $pins ]] || pins=/dev/null
# pip takes the build of torch that this machine is set up for, such as one without CUDA.
if [[ ",$extras," =~ ,(bench|bertscore), ]] && ! .venv/bin/python -m pip show --quiet torch 2>/dev/null; then
    .venv/bin/python -m pip install --quiet --no-compile torch==2.13.0
fi
.venv/bin/uv pip install --quiet --compile-bytecode --python .venv/bin/python \
    --constraints "$pins" --editable ".${extras:+[$extras]}"
.venv/bin/merit install-blender --if-needed
.venv/bin/merit doctor
