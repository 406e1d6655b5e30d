# The Debian 12 packages that the scripts need, and how to get them. Sourced, not run.

run_packages=(
  g++ cmake ninja-build pkg-config
  libglfw3-dev libimgui-dev libglm-dev libtinyobjloader-dev python3-glad libhwy-dev
  libcli11-dev nlohmann-json3-dev libfmt-dev libpng-dev libexpected-dev libutfcpp-dev libfast-float-dev
  libtinygltf-dev libdraco-dev libmeshoptimizer-dev libassimp-dev libpugixml-dev
  fonts-inter fonts-droid-fallback libgl1 libglx-mesa0 libgl1-mesa-dri
)
virtual_display_packages=(xvfb xauth)
test_packages=("${run_packages[@]}" "${virtual_display_packages[@]}" libgtest-dev libqhull-dev librecast-dev xdotool
  x11-utils x11-xkb-utils libx11-dev libbullet-dev godot3-server locales)
sanitizer_packages=("${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-19)
bench_packages=("${run_packages[@]}" "${virtual_display_packages[@]}" libembree-dev libbullet-dev libfcl-dev libboost-graph-dev
  librecast-dev)
lint_packages=("${test_packages[@]}" "${bench_packages[@]}" clang-format-19 clang-tidy-19 flake8 mypy)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs whichever of the given packages are missing, and names them first.
install_missing() {
  if ! command -v dpkg-query > /dev/null; then
    echo "This is not a Debian system, so nothing is installed. The build needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() backends=/usr/share/doc/libimgui-dev/examples/backends
  for package in "$@"; do
    # Slim images leave out documentation folders, and ImGui's back ends are in one.
    if ! dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null | grep -q '^installed' ||
      { [ "$package" = libimgui-dev ] && [ ! -e "$backends/imgui_impl_glfw.cpp" ]; }; then
      [[ " ${missing[*]} " == *" $package "* ]] || missing+=("$package")
    fi
  done
  if [ ${#missing[@]} -gt 0 ]; then
    echo "Installing: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --reinstall --no-install-recommends \
      -o DPkg::Lock::Timeout=600 -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${missing[@]}" >&2
  fi
}

# Puts conda-forge's Jolt in build/jolt, where the benchmarks look for it. Without micromamba they go without.
install_jolt() {
  if command -v micromamba > /dev/null && [ ! -e "$root/build/jolt/include/Jolt" ]; then
    micromamba create --yes --quiet --no-deps --prefix "$root/build/jolt" --channel conda-forge jolt-physics=5.5 >&2 ||
      echo "Jolt could not be installed." >&2
  fi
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
  xvfb-run --auto-servernum --server-args='-screen 0 2560x1440x24 -noreset' "$@"
}
