#!/bin/sh
# Runs doit in this checkout, after making its environment and finding it a browser: ./do verify item=demo
set -eu
cd "$(dirname "$0")"

say() { echo "do: $*" >&2; }
stop() { say "$*"; exit 2; }

make_environment() {
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        for python in python3 python3.14 python3.13 python3.12 python3.11 ""; do
            [ -n "$python" ] || stop "uiv needs Python 3.11 or later on PATH."
            "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
        done
        "$python" -m venv --clear .venv >&2 || stop "could not make .venv. On Debian: sudo apt-get install python3-venv"
    fi
    say "installing into .venv"
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -e '.[dev]' >&2 || stop "pip failed; see above."
}

has_browser() {
    [ -n "${UIV_BROWSER:-}${UIV_BROWSER_WS:-}" ] && return
    grep -Eqs '^(export +)?UIV_BROWSER(_WS)? *= *[^ ]' .env && return
    for name in chromium-headless-shell chrome-headless-shell chromium chromium-browser google-chrome microsoft-edge; do
        command -v "$name" >/dev/null && return
    done
    for name in "Google Chrome" Chromium "Microsoft Edge"; do
        [ -e "/Applications/$name.app" ] || [ -e "${HOME:-}/Applications/$name.app" ] && return
    done
    return 1
}

install_debian_browser() {
    command -v apt-get >/dev/null || return 1
    if [ "$(id -u)" = 0 ]; then as_root=env; elif [ -t 0 ]; then as_root=sudo; else as_root="sudo -n"; fi
    say "installing Debian's chromium-headless-shell"
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium-headless-shell >/dev/null
}

get_browser() {
    say "fetching Playwright's Chromium"
    .venv/bin/python -m playwright install --only-shell chromium >.venv/browser.log 2>&1 && touch .venv/has-browser && return
    say "that failed; see .venv/browser.log"
    install_debian_browser >&2 ||
        say "no browser. Install Chromium (Debian: sudo apt-get install chromium-headless-shell), or set UIV_BROWSER."
}

# An environment holds its own path, so a moved checkout needs installing again too.
wanted="$(pwd -P) $(cksum <pyproject.toml)"
if [ ! -x .venv/bin/python ] || [ "$(cat .venv/installed 2>/dev/null)" != "$wanted" ]; then
    rm -f .venv/installed .venv/has-browser
    make_environment
    # pip compiles what it installs, but not a checkout, and PYTHONDONTWRITEBYTECODE would make every run do it.
    .venv/bin/python -m compileall -q uiv_tasks >&2
    echo "$wanted" >.venv/installed
fi
has_browser || [ -e .venv/has-browser ] || get_browser
exec .venv/bin/python -m doit "$@"
