# Shared by the scripts in this folder. It changes to the top of the repository.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() {
  printf '\n== %s\n' "$*" >&2
}

fail() {
  printf '%s: %s\n' "$0" "$*" >&2
  exit 1
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so this assumes the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; have root install: ${missing[*]}"
    as_root=(sudo)
  fi
  step "Installing ${missing[*]}"
  # One unreachable source fails the update, and the install says whether that matters.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The same for the packages in some lists.
install_listed() {
  local packages
  mapfile -t packages < <(grep -hv -e '^#' -e '^$' "$@")
  install_packages "${packages[@]}"
}

# Debian's Python, which sees Debian's modules, whichever other one is first on the PATH.
export PYTHON=${PYTHON:-/usr/bin/python3}

if ((EUID == 0)); then
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
fi
