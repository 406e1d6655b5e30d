# Debian's sources of the libraries, in place of the releases that CMake would download. Sourced after packages.sh.

sources=$root/build/sources
source_packages=(dpkg-dev libglm-dev libexpected-dev libutfcpp-dev libfast-float-dev nlohmann-json3-dev libcli11-dev
  libstb-dev googletest fonts-inter fonts-jetbrains-mono)

# apt, with lists of its own, so that the system's are left as they are.
source_apt() {
  local program=$1
  shift
  "$program" -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$sources/.apt/parts" \
    -o "Dir::State::Lists=$sources/.apt/lists" -o "Dir::Cache=$sources/.apt/cache" -o "APT::Sandbox::User=$(id -un)" "$@"
}

list_source_packages() {
  mkdir -p "$sources"/.apt/{parts,lists/partial,cache}
  if [ -e /etc/apt/sources.list.d/debian.sources ]; then
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources > "$sources/.apt/parts/debian.sources"
  else
    sed -n 's/^deb /deb-src /p' /etc/apt/sources.list > "$sources/.apt/parts/debian.list"
  fi
  source_apt apt-get update
}

# unpack_source NAME PACKAGE takes the newest version that can be had: a mirror may list more than it holds.
unpack_source() {
  local name=$1 package=$2 version scratch=$sources/.unpacking
  for version in $(source_apt apt-cache showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -ruV); do
    rm -rf "$scratch" && mkdir "$scratch"
    if (cd "$scratch" && source_apt apt-get source --only-source "$package=$version" > /dev/null 2>&1); then
      mv "$scratch"/*/ "$sources/$name"
      cp "$sources/$name/debian/copyright" "$sources/$name/LICENSE.debian"
      echo "$package $version" > "$sources/$name/LICENSE.version"
      return
    fi
  done
  echo "Debian's source of $package could not be fetched." >&2
  return 1
}

# copy_headers NAME PACKAGE FOLDER HEADERS... lays out a library that is only headers as its release has them.
copy_headers() {
  local name=$1 package=$2 folder=$3
  shift 3
  mkdir -p "$sources/$name/$folder"
  cp -RL "$@" "$sources/$name/$folder"
  cp "/usr/share/doc/$package/copyright" "$sources/$name/LICENSE.debian"
  dpkg-query -W -f '${source:Package} ${Version}\n' "$package" > "$sources/$name/LICENSE.version"
}

# Fills build/sources, once for each version of this file, and sets `source_options` to what points CMake at it.
prepare_sources() {
  install_missing "${source_packages[@]}"
  if ! cmp -s "${BASH_SOURCE[0]}" "$sources/.complete"; then
    echo "Fetching the libraries' sources." >&2
    rm -rf "$sources"
    list_source_packages
    local pair
    for pair in assimp draco fmt:fmtlib glfw:glfw3 highway imgui libpng:libpng1.6 libwebp meshoptimizer pugixml \
      qhull recast:recastnavigation tinygltf tinyobjloader zlib; do
      unpack_source "${pair%:*}" "${pair#*:}"
    done
    copy_headers cli11 libcli11-dev include /usr/include/CLI
    copy_headers expected libexpected-dev include /usr/include/tl
    copy_headers fast_float libfast-float-dev include /usr/include/fast_float
    copy_headers glm libglm-dev . /usr/include/glm
    copy_headers googletest googletest . /usr/src/googletest/googletest
    copy_headers json nlohmann-json3-dev include /usr/include/nlohmann
    copy_headers stb libstb-dev . /usr/include/stb/stb_image.h
    copy_headers utfcpp libutfcpp-dev source /usr/include/utf8cpp/*
    # Debian takes these out of Assimp.
    mkdir "$sources"/assimp/contrib/{stb,unzip}
    cp /usr/include/stb/stb_image.h "$sources/assimp/contrib/stb"
    cp "$sources"/zlib/contrib/minizip/{unzip,ioapi}.[ch] "$sources/assimp/contrib/unzip"
    cp "${BASH_SOURCE[0]}" "$sources/.complete"
  fi
  local folder name
  source_options=()
  for folder in "$sources"/*; do
    name=${folder##*/}
    source_options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$folder")
  done
}
