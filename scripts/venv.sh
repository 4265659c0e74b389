# Sourced by the other scripts: `use_venv LOCK_FILE` brings .venv up to date and puts it on PATH.

use_venv() {
    lock="$root/$1"
    venv="$root/.venv"
    stamp="$venv/installed-$1"
    wanted=$({ echo "$root"; cat "$lock" "$root/pyproject.toml"; } | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing what Bingo Press needs into $venv. This happens once." >&2
        "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$(find_python)" -m venv --clear "$venv"
        # Most modules are never imported, and Python compiles the others itself where it may.
        compile=--no-compile
        [ -z "${PYTHONDONTWRITEBYTECODE:-}" ] || compile=--compile
        "$venv/bin/python" -m pip install --quiet --quiet --disable-pip-version-check "$compile" \
            --no-deps --requirement "$lock" --editable "$root" >&2
        echo "$wanted" >"$stamp"
    fi
    PATH="$venv/bin:$PATH"
}

find_python() {
    for candidate in python3 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Bingo Press needs Python 3.11 or later, and none is on PATH. Install it and try again." >&2
    echo false
}
