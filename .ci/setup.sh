# Shared by ./run, ./run-tests and .ci/run, which set $root. All output goes to standard error.

BUILD_PACKAGES="gcc libc6-dev meson ninja-build pkgconf libinih-dev libjansson-dev libutf8proc-dev
    libxxhash-dev libpcre2-dev libffi-dev libcsv-dev"
TEST_PACKAGES="g++ libcmocka-dev python3-pytest coinor-libcbc-dev python3-cffi python3-sklearn
    python3-pandas"

# Installs those of the named Debian packages that are missing. Elsewhere, lists them.
need_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        [ -f "$root/build/build.ninja" ] ||
            echo "This is not Debian; make sure of the equivalents of:" "$@" >&2
        return 0
    fi
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    missing=
    for package; do
        case "
$installed
" in
        *"
installed $package
"*) ;;
        *) missing="$missing $package" ;;
        esac
    done
    [ -n "$missing" ] || return 0
    echo "Installing Debian packages:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    if ! { $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing; } </dev/null >&2; then
        echo "Could not install them. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    packages_changed=yes
}

# build FOLDER TARGETS [MESON OPTION]...: configures when needed, and builds what is out of date.
build() (
    folder=$root/$1 targets=$2
    shift 2
    mkdir -p "$folder"
    exec 9>"$folder/.lock" </dev/null >&2
    ! command -v flock >/dev/null || flock 9 # two commands in one pipe may both get here
    if [ ! -f "$folder/build.ninja" ]; then
        meson setup "$folder" "$root" "$@"
    elif [ -n "${packages_changed:-}" ]; then
        meson setup --reconfigure "$folder" "$root" "$@"
    fi
    log=$(ninja -C "$folder" $targets 2>&1) || { echo "$log"; exit 1; }
)
