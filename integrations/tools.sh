# shellcheck shell=bash
# What the engines' scripts share. Downloads and builds go under target/, and all messages to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

fail() {
  echo "error: $*" >&2
  exit 1
}

# On Debian, installs those of the packages that are missing.
install_packages() {
  local -a missing=() as_root=()
  local package
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ "${#missing[@]}" -gt 0 ] || return 0
  command -v apt-get >/dev/null || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Builds a package of the workspace in integrations/, and prints the path of its shared library.
native_library() {
  cargo build --quiet --locked --release --manifest-path "$root/integrations/Cargo.toml" -p "$1" >&2 || return
  local name=${1//-/_} built=$CARGO_TARGET_DIR/${CARGO_BUILD_TARGET:-.}/release file
  for file in "lib$name.so" "lib$name.dylib" "$name.dll"; do
    [ ! -f "$built/$file" ] || echo "$built/$file"
  done
}

# Runs a cargo that can build for WebAssembly: yours, with rustup's help, or else conda-forge's.
wasm_cargo() {
  local target=wasm32-unknown-unknown own=$CARGO_TARGET_DIR/tools/rust
  if [ ! -x "$own/bin/cargo" ]; then
    if [ -d "$(rustc --print target-libdir --target $target)" ] || timeout 60 rustup target add $target >/dev/null 2>&1; then
      cargo "$@"
      return
    fi
    command -v micromamba >/dev/null || fail "Rust cannot build for WebAssembly here. Run: rustup target add $target"
    micromamba create --quiet -y -p "$own" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0 >&2
  fi
  PATH=$own/bin:$PATH cargo "$@"
}

# Makes cargo build for Windows from here on.
build_for_windows() {
  export CARGO_BUILD_TARGET=x86_64-pc-windows-gnu
  command -v x86_64-w64-mingw32-gcc >/dev/null || install_packages gcc-mingw-w64-x86-64-win32
  [ -d "$(rustc --print target-libdir --target $CARGO_BUILD_TARGET)" ] || rustup target add $CARGO_BUILD_TARGET >&2 ||
    fail "Rust cannot build for Windows here. Install its standard library for $CARGO_BUILD_TARGET."
}

# Prints the path of Godot 4: $GODOT, the one on the PATH, or else that of Debian's unstable suite, unpacked on its own.
godot_program() {
  local own=$CARGO_TARGET_DIR/tools/godot
  command -v "${GODOT:-godot}" && return
  [ -x "$own/godot" ] || unpack_godot "$own" >&2 || fail "Godot 4 was not found. Set GODOT to its path."
  echo "$own/godot"
}

unpack_godot() {
  local folder=$1 mirror package
  # shellcheck disable=SC2016 # apt fills that in.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || return
  mkdir -p "$folder"/{lists/partial,cache/archives/partial,tree}
  : >"$folder/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" >"$folder/sources.list"
  local -a apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/lists" -o "Dir::State::Status=$folder/status" -o "Dir::Cache=$folder/cache"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
  "${apt[@]}" update || return
  "${apt[@]}" install -y --download-only --no-install-recommends godot libgl1 libglx-mesa0 libgl1-mesa-dri || return
  for package in "$folder"/cache/archives/*.deb; do
    dpkg-deb -x "$package" "$folder/tree" || return
  done
  rm -r "$folder/cache" "$folder/lists"
  cat >"$folder/godot" <<'END'
#!/bin/sh
tree=$(dirname "$0")/tree
libraries=$(echo "$tree"/usr/lib/*-linux-gnu)
exec "$libraries"/ld-linux*.so.? --library-path "$libraries:$libraries/pulseaudio" "$tree/usr/bin/godot" "$@"
END
  chmod +x "$folder/godot"
}
