# shellcheck shell=bash
# Sourced by the other scripts, from the repository's root: packages, and the release build.

library_packages=(libcli11-dev libfmt-dev libhdf5-dev libhwy-dev libspdlog-dev nlohmann-json3-dev
  libblosc-dev libdeflate-dev libfreetype-dev libisal-dev liblz4-dev libmpfr-dev libpng-dev
  libutf8proc-dev libzip-dev libzstd-dev)
build_packages=(g++ cmake fonts-dejavu-core ninja-build pkgconf "${library_packages[@]}")
# HDF5's plugins for bitshuffle, LZ4, Blosc and LZF, which it loads when a dataset needs one.
build_packages+=(bitshuffle hdf5-filter-plugin hdf5-filter-plugin-blosc-serial hdf5-plugin-lzf)
build_packages+=(libopenmpi-dev openmpi-bin)
# With these, CPack finds the program's dependencies.
deb_packages=(dpkg-dev file)
# shellcheck disable=SC2034
test_packages=(catch2 locales python3-gmpy2 python3-h5py python3-mpmath python3-netcdf4
  python3-numpy python3-pandas python3-pytest python3-scipy python3-xarray python3-zarr fish
  groff-base make netcdf-bin snakemake zsh "${deb_packages[@]}")

# Debian's Python modules belong to Debian's interpreter, which need not be first on the PATH.
test_options=(-DNDFN_TESTS=ON -DPython3_EXECUTABLE=/usr/bin/python3)
# Each target as one file, so that the libraries' headers are parsed once, and without CUDA.
# shellcheck disable=SC2034
unity_options=("${test_options[@]}" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  -DNDFN_CUDA=OFF)

# Installs those of the named Debian packages that are missing.
install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. ndfn needs: $*" >&2
    return
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing missing packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Configures a build folder with the given CMake options, and prints only if that fails.
configure() {
  local folder=$1 log generator=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  log=$(cmake -S . -B "$folder" "${generator[@]}" "$@" 2>&1 </dev/null) || {
    echo "$log" >&2
    return 1
  }
}

# Prints the best instruction set that this CPU runs, as src/math/kernel/isa.cpp would choose it.
best_isa() {
  local flags
  flags="$(grep -m 1 -E '^(flags|Features)' /proc/cpuinfo) "
  has() { for flag; do [[ $flags == *" $flag "* ]] || return 1; done; }
  if has avx2 fma bmi2 avx512{f,vl,dq,bw,cd}; then
    echo avx512
  elif has avx2 fma bmi2; then
    echo avx2
  elif has asimd; then
    echo neon
  else
    echo baseline
  fi
}

# Builds a target of the release build, with its progress on standard error. It prints nothing if the
# target is up to date, and leaves standard input and output for the program.
build_release() {
  install_packages "${build_packages[@]}"
  mkdir -p build
  (
    flock 9 # Both ends of a pipeline may get here at once.
    if [[ ! -e build/ndfn ]] || ! grep -qx 'CMAKE_BUILD_TYPE:STRING=Release' build/CMakeCache.txt; then
      echo "Building build/ndfn, which takes a few minutes" >&2
      configure build -DCMAKE_BUILD_TYPE=Release || exit
    fi
    cmake --build build --target "$1" --parallel "$(nproc)" 2>&1 </dev/null |
      sed -uE '/Re-checking globbed|no work to do|Built target/d' >&2
  ) 9>build/.lock
}
