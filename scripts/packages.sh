# The Debian and Ubuntu packages that the scripts need, and how to get them. Sourced, not run.

run_packages=(
  g++ cmake ninja-build pkg-config
  libglfw3-dev libimgui-dev libglm-dev libtinyobjloader-dev python3-glad libhwy-dev
  libcli11-dev nlohmann-json3-dev libfmt-dev libpng-dev libexpected-dev libutfcpp-dev libfast-float-dev
  libtinygltf-dev libdraco-dev libmeshoptimizer-dev libassimp-dev libpugixml-dev libstb-dev libwebp-dev
  fonts-inter fonts-jetbrains-mono fonts-droid-fallback libgl1 libglx-mesa0 libgl1-mesa-dri
)
virtual_display_packages=(xvfb xauth)
api_packages=(doxygen doxygen-awesome-css python3)
test_packages=("${run_packages[@]}" "${virtual_display_packages[@]}" libgtest-dev libqhull-dev librecast-dev xdotool
  x11-utils x11-xkb-utils libx11-dev libbullet-dev godot3-server mono-mcs mono-runtime python3 locales)
sanitizer_packages=("${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-19)
bench_packages=("${run_packages[@]}" "${virtual_display_packages[@]}" libembree-dev libbullet-dev libfcl-dev libboost-graph-dev
  librecast-dev)
lint_packages=("${test_packages[@]}" "${bench_packages[@]}" clang-format-19 clang-tidy-19 flake8 mypy)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

has() { command -v "$1" > /dev/null; }

is_installed() {
  # Slim images leave out documentation folders, and ImGui's back ends are in one.
  dpkg-query -W -f '${db:Status-Status}' "$1" 2> /dev/null | grep -q '^installed' &&
    { [ "$1" != libimgui-dev ] || [ -e /usr/share/doc/libimgui-dev/examples/backends/imgui_impl_glfw.cpp ]; }
}

# Prints those of the given packages that apt can install. It would take an unknown name, such as g++-12, for a pattern.
offered() {
  LC_ALL=C apt-cache policy "$@" -o APT::Cmd::Pattern-Only=true 2> /dev/null |
    awk '/^[^ ]/ { name = $1; sub(/:.*/, "", name) } $1 == "Candidate:" && $2 != "(none)" { print name }'
}

# Installs whichever of the given packages are missing, and names them first. It goes on without those that it cannot
# install: CMake downloads a missing library, and names a missing tool.
install_missing() {
  if ! has dpkg-query || ! has apt-get; then
    echo "This system has no apt, so nothing is installed. CMake downloads the libraries that it does not find." >&2
    return
  fi
  local package missing=() wanted=()
  for package in "$@"; do
    is_installed "$package" || [[ " ${missing[*]} " == *" $package "* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ] && ! has sudo; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    return
  fi
  # A package that this release lacks must not ask for a password on every run.
  if [ -n "$(offered "${missing[@]}")" ] || [ -z "$(apt-get indextargets 'Created-By: Packages')" ]; then
    as_root apt-get update -qq >&2 || echo "Some of apt's lists could not be updated." >&2
    mapfile -t wanted < <(offered "${missing[@]}")
  fi
  for package in "${missing[@]}"; do
    [[ " ${wanted[*]} " == *" $package "* ]] || echo "This system has no package $package, so it is left out." >&2
  done
  if [ ${#wanted[@]} -gt 0 ]; then
    echo "Installing: ${wanted[*]}" >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --reinstall --no-install-recommends \
      -o DPkg::Lock::Timeout=600 -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${wanted[@]}" >&2
  fi
}

# Fails, and says what to do, unless CMake, Ninja and the compiler are recent enough. Where GCC 12 is offered beside an
# older default, as on Ubuntu 22.04, it installs and chooses that.
require_build_tools() {
  local version major minor advice="environment.yml has recent tools for conda: see docs/installing.md."
  version=$(cmake --version 2> /dev/null | awk 'NR == 1 { print $3 }') || true
  IFS=. read -r major minor _ <<< "${version:-0.0}"
  if [ $((major * 100 + minor)) -lt 325 ]; then
    echo "The build needs CMake 3.25 or later, and this system has ${version:-none}." \
      "Put a newer one first on the PATH, as from 'pipx install cmake'. Or else $advice" >&2
    return 1
  fi
  if ! has ninja && ! has ninja-build; then
    echo "The build needs Ninja. Install it with your package manager. Or else $advice" >&2
    return 1
  fi
  if [ -z "${CXX:-}" ] && [[ $(c++ --version 2> /dev/null) == *"Free Software Foundation"* ]]; then
    version=$(c++ -dumpversion)
    if [ "${version%%.*}" -lt 12 ]; then
      install_missing g++-12
      if ! has g++-12; then
        echo "The build needs GCC 12 or later, and this system has $version. Set CXX to a newer compiler. Or else $advice" >&2
        return 1
      fi
      export CC=gcc-12 CXX=g++-12
    fi
  fi
}

# Puts conda-forge's Jolt in build/jolt, where the benchmarks look for it. Without micromamba they go without.
install_jolt() {
  if has micromamba && [ ! -e "$root/build/jolt/include/Jolt" ]; then
    micromamba create --yes --quiet --no-deps --prefix "$root/build/jolt" --channel conda-forge jolt-physics=5.5 >&2 ||
      echo "Jolt could not be installed." >&2
  fi
}

# Puts conda-forge's actionlint on the path, unless one is there. Without micromamba there may be none.
install_actionlint() {
  local folder=$root/build/actionlint
  if ! has actionlint && has micromamba && [ ! -e "$folder/bin/actionlint" ]; then
    micromamba create --yes --quiet --no-deps --prefix "$folder" --channel conda-forge actionlint=1.7 >&2
  fi
  PATH=$PATH:$folder/bin
}

# build PRESET [TARGET...] writes only to standard error, which leaves standard output to the program.
build() {
  local preset=$1
  shift
  (
    cd "$root"
    [ -e "build/$preset/build.ninja" ] || cmake --preset "$preset"
    cmake --build --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"}
  ) >&2
}

# Runs a command, and says how long it took.
timed() {
  local started=$SECONDS
  "$@"
  echo "${*:1:2} took $((SECONDS - started)) s." >&2
}

with_virtual_display() {
  # GLFW 3.4 would otherwise open its windows on a Wayland desktop.
  env -u WAYLAND_DISPLAY XDG_SESSION_TYPE=x11 xvfb-run --auto-servernum \
    --server-args='-screen 0 2560x1440x24 -noreset' "$@"
}
