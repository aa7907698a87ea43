# shellcheck shell=bash
# Installs the Debian packages named in scripts/packages/.

# install_packages LIST...
install_packages() {
    local wanted=() missing=() list package
    for list in "$@"; do
        mapfile -t -O "${#wanted[@]}" wanted <"scripts/packages/$list.txt"
    done
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Kerbside needs your system's equivalents of: ${wanted[*]}" >&2
        return
    fi

    local installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" \
        2>/dev/null || true)
    for package in "${wanted[@]}"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
