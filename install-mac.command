#!/bin/bash
# Double-click this file to install or upgrade xlregress. See docs/install-mac.md.

finish() {
    echo
    read -r -p "Press Return to finish. "
    exit "$1"
}

offline() {
    echo
    echo "The installation stopped, because Python could not be downloaded or started."
    echo "Check your internet connection and try again. A school or work computer may block this:"
    echo "see docs/troubleshooting.md. An xlregress that you had before is as it was."
    finish 1
}

if ! cd "$(dirname "$0")" || [ ! -r xlregress/excel/setup/bootstrap.py ]; then
    echo "This file needs the rest of the download beside it. Double-click the zip file, and open"
    echo "install-mac.command in the folder that appears. Let Terminal use that folder if asked."
    finish 1
fi

# uv and Python go in our own folder. The PATH and the shell's profile are left alone.
ours="$HOME/Library/Application Support/xlregress"
export UV_UNMANAGED_INSTALL="$ours/uv" UV_PYTHON_INSTALL_DIR="$ours/python"
export UV_PYTHON_INSTALL_BIN=0 UV_MANAGED_PYTHON=1 UV_NO_CACHE=1 UV_NO_CONFIG=1
# Campus networks often have certificates that only macOS knows.
export UV_SYSTEM_CERTS=1
unset UV_INSTALL_DIR VIRTUAL_ENV CONDA_PREFIX

echo "Installing xlregress. Please keep this window open."
uv="$UV_UNMANAGED_INSTALL/uv"
[ -x "$uv" ] || curl -LsSf https://astral.sh/uv/0.14.0/install.sh | sh
[ -x "$uv" ] || offline

"$uv" run --no-project --python 3.11 python -E -s -B -X utf8 -m xlregress.excel.setup.bootstrap
status=$?
[ $status = 0 ] || [ $status = 3 ] || offline
finish $status
