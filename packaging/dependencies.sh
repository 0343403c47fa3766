#!/usr/bin/env bash
# What ./dev needs on a Debian machine, and how it gets it.
# shellcheck disable=SC2034  # ./dev reads the lists.

build_packages=(
    g++ cmake ninja-build ccache mold pkgconf
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev libxkbcommon-dev qt6-qpa-plugins
    libqt6sql6-mysql libqt6sql6-sqlite qtkeychain-qt6-dev libqscintilla2-qt6-dev
    libgraphviz-dev libmariadb-dev libsqlite3-dev libssl-dev libcli11-dev libdtl-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev zlib1g-dev
    qt6-l10n-tools qt6-translations-l10n fonts-inter fonts-dejavu-core fonts-noto-cjk
)
test_packages=(
    libgtest-dev libgmock-dev clang-format clang-tidy shellcheck xvfb xauth openssl openssh-client socat chromium
    python3-pymysql php-cli php-mysql
)
package_packages=(dpkg-dev file lintian desktop-file-utils appstream)

servers_folder=${LOCKSCOPE_SERVERS:-${XDG_DATA_HOME:-$HOME/.local/share}/lockscope/servers}
declare -A mysql_builds=(
    ["mysql-5.7"]=mysql=5.7.20
    ["mysql-8.0"]=mysql-server=8.0.33
    ["mysql-8.4"]=mysql-server=8.4.2
    ["mysql-9.6"]=mysql-server=9.6.0
)

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. These Debian packages, or their like, are needed: $*" >&2
        return
    fi
    local missing=() package elevate=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing these Debian packages, and removing none: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run this, and then try again:" >&2
            echo "  apt-get update && apt-get install --no-remove --no-install-recommends ${missing[*]}" >&2
            exit 1
        fi
        elevate=(sudo)
    fi
    "${elevate[@]}" apt-get update -qq >&2
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-remove --no-install-recommends "${missing[@]}" >&2
}

install_node_tools() {
    command -v npm >/dev/null || install_packages nodejs npm
    cmp -s packaging/node-tools.json build/node/package.json && [[ -d build/node/node_modules ]] && return
    install -D -m 644 packaging/node-tools.json build/node/package.json
    npm install --prefix build/node --silent --ignore-scripts --no-audit --no-fund >&2
}

system_server() {
    PATH=$PATH:/usr/sbin:/usr/local/sbin:/usr/local/mysql/bin command -v "$1" >/dev/null
}

# These packages hold programs only, and start no service. They conflict with an installed MySQL, which will do as well.
install_sandbox_server() {
    if system_server mariadbd || ! system_server mysqld; then
        install_packages mariadb-server-core mariadb-client-core
    fi
}

install_mysql_servers() {
    command -v micromamba >/dev/null || return 0
    local name
    for name in "${!mysql_builds[@]}"; do
        [[ -x $servers_folder/$name/bin/mysqld ]] && continue
        echo "Installing ${mysql_builds[$name]} from conda-forge into $servers_folder/$name" >&2
        micromamba create --yes --quiet --prefix "$servers_folder/$name" --channel conda-forge "${mysql_builds[$name]}" >&2 ||
            echo "That failed." >&2
    done
}

# Debian 13 has MariaDB 11.8. Its packages are only unpacked, and it starts through its own loader, so that it needs
# nothing of this system's. The package lists are private too.
install_mariadb_11() {
    local prefix=$servers_folder/mariadb-11.8 mirror work
    [[ ! -x $prefix/bin/mysqld ]] && command -v apt-get >/dev/null || return 0
    # shellcheck disable=SC2016  # apt fills in the field.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
    [[ -n $mirror ]] || return 0
    echo "Unpacking MariaDB 11.8 from Debian 13 into $prefix" >&2
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/none" "$prefix/root" "$prefix/bin"
    touch "$work/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
        -o "Dir::State::Lists=$work/lists" -o "Dir::State::Status=$work/status" -o "Dir::Cache=$work"
        -o "Dir::Cache::Archives=$work/archives" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
    if "${apt[@]}" update >&2 &&
        "${apt[@]}" install -y --download-only --no-install-recommends mariadb-server-core mariadb-client-core >&2; then
        find "$work/archives" -name '*.deb' -exec dpkg-deb -x {} "$prefix/root" \;
        wrap_mariadb_11 "$prefix"
    else
        echo "That failed." >&2
    fi
    rm -rf "$work"
}

wrap_mariadb_11() {
    local prefix=$1 loader program
    loader=$(find "$prefix/root/usr/lib" -name 'ld-linux*.so.*' -type f | head -n 1)
    for program in sbin/mariadbd bin/my_print_defaults bin/resolveip; do
        mv "$prefix/root/usr/$program" "$prefix/root/usr/$program.real"
        printf '#!/bin/sh\nexec %q --library-path %q %q "$@"\n' "$loader" "$(dirname "$loader")" \
            "$prefix/root/usr/$program.real" >"$prefix/root/usr/$program"
        chmod +x "$prefix/root/usr/$program"
    done
    printf '#!/bin/sh\nexec %q "$@" --basedir=%q\n' "$prefix/root/usr/bin/mariadb-install-db" "$prefix/root/usr" \
        >"$prefix/bin/mariadb-install-db"
    printf '#!/bin/sh\nexec %q "$@" --basedir=%q\n' "$prefix/root/usr/sbin/mariadbd" "$prefix/root/usr" >"$prefix/bin/mysqld"
    chmod +x "$prefix/bin/mariadb-install-db" "$prefix/bin/mysqld"
}

report_missing_servers() {
    local missing=() name
    for name in "${!mysql_builds[@]}"; do
        [[ -x $servers_folder/$name/bin/mysqld ]] || missing+=("$name")
    done
    system_server mariadbd || missing+=(mariadb)
    [[ -x $servers_folder/mariadb-11.8/bin/mysqld ]] || missing+=(mariadb-11.8)
    ((${#missing[@]})) || return 0
    echo "Not installed, and so not tested: ${missing[*]}. The MySQL servers need micromamba." >&2
    if [[ ${CI:-} == true ]]; then
        echo "CI needs all six." >&2
        exit 1
    fi
}
