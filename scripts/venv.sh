# Sourced by the other scripts: `use_venv LOCK_FILE` brings .venv up to date and puts it on PATH.
# PYTHON names the interpreter for a new .venv.

use_venv() {
    lock="$root/$1"
    venv="$root/.venv"
    stamp="$venv/installed-$1"
    wanted=$({ echo "$root"; cat "$lock" "$root/pyproject.toml"; } | cksum)
    # An upgrade of the system can change the interpreter under a .venv, which then loses its pip.
    if ! is_supported "$venv/bin/python" pip || ! ls "$venv"/installed-* >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv"
    fi
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing what Bingo Press needs into $venv. This happens once." >&2
        # Most modules are never imported, and Python compiles the others itself where it may.
        compile=--no-compile
        [ -z "${PYTHONDONTWRITEBYTECODE:-}" ] || compile=--compile
        "$venv/bin/python" -m pip install --quiet --quiet --disable-pip-version-check "$compile" \
            --no-deps --requirement "$lock" --editable "$root" >&2 || {
            echo "The install failed with $("$venv/bin/python" --version). Run this again to retry." >&2
            echo "To try another Python, delete $venv and set PYTHON to its path." >&2
            exit 1
        }
        echo "$wanted" >"$stamp"
    fi
    PATH="$venv/bin:$PATH"
}

# Prints the versions that pyproject.toml allows, newest first, such as "3.12 3.11".
supported_versions() {
    awk -F '[.,"]' '/^requires-python = ">=3\.[0-9]+,<3\.[0-9]+"/ {
        for (minor = $5 - 1; minor >= $3; minor--) printf "3.%d%s", minor, (minor > $3 ? " " : "\n")
    }' "$root/pyproject.toml"
}

# `is_supported PYTHON MODULE` says whether our packages have wheels for it, and it has the module.
is_supported() {
    "$1" -c '
import importlib.util, sys, sysconfig
module, versions = sys.argv[1:]
sys.exit(
    "%d.%d" % sys.version_info[:2] not in versions.split()
    or sys.implementation.name != "cpython"
    or bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    or not importlib.util.find_spec(module)
)' "$2" "$(supported_versions)" 2>/dev/null
}

find_python() {
    versions=$(supported_versions)
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 $(printf 'python%s ' $versions) python
    fi
    for candidate; do
        # Debian packages ensurepip apart, and no .venv can be made without it.
        if is_supported "$candidate" ensurepip; then
            echo "$candidate"
            return
        fi
    done
    cat >&2 <<END
Bingo Press needs Python ${versions##* } to ${versions%% *}, in its standard build, with the venv module.
None of these is such a Python: $*
Install one and run this again. If it is not on PATH, set PYTHON to its path.
On Debian and Ubuntu, the venv module is in the package python3-venv.
END
    return 1
}
