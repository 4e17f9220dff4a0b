# shellcheck shell=bash
# Sourced by the other scripts: finds or installs what a build needs, and builds.
# Everything here writes to standard error, so that standard output holds only results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
conda_prefix=$root/.deps/build
debian_libraries=(libbenchmark-dev libcli11-dev libeigen3-dev libfmt-dev libhwloc-dev
  libtomlplusplus-dev nlohmann-json3-dev zlib1g-dev)

say() { printf 'hotloop: %s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 2
}

has() { command -v "$1" >/dev/null; }

# With root, or with a sudo that this user may use. It asks for a password only on a terminal.
can_use_apt() {
  has apt-get || return 1
  [[ $EUID -eq 0 ]] && return 0
  has sudo || return 1
  sudo -n true 2>/dev/null || { [[ -t 0 && " $(id -Gn) " =~ \ (sudo|admin)\  ]] && sudo -v; }
}

apt_install() {
  local missing=() package apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  say "installing with apt: ${missing[*]}"
  [[ $EUID -eq 0 ]] || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2 || say "apt's lists could not all be updated; trying those at hand"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# Prints the first of micromamba, mamba and conda that is there.
conda_tool() {
  local tool
  for tool in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    if has "$tool"; then
      echo "$tool"
      return
    fi
  done
  return 1
}

# fetch_from_conda PREFIX PACKAGE...: does nothing if they are there already.
fetch_from_conda() {
  local tool
  [[ ! -e $1/complete ]] || return 0
  tool=$(conda_tool) || fail "$2 comes from conda-forge: put micromamba or conda on PATH"
  say "installing ${*:2} from conda-forge into $1"
  rm -rf "$1"
  "$tool" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
  touch "$1/complete"
}

# The environment is not activated, since that would put its own flags on every compile.
use_conda_prefix() {
  export PATH=$conda_prefix/bin:$PATH
  export CMAKE_PREFIX_PATH=$conda_prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  export CXX=$conda_prefix/bin/g++
}

# The one log is kept, to say what is missing.
has_dependencies() {
  local folder=$root/build/probe
  rm -rf "$folder" && mkdir -p "$folder"
  cmake -S "$root/cmake/probe" -B "$folder" -G "Unix Makefiles" "$@" >"$folder.log" 2>&1
}

# install_dependencies PRESET ON|OFF, the latter for the tests.
# Prefers what is there, modules included; then apt; then conda-forge, which needs no root.
install_dependencies() {
  local probe=("-DHOTLOOP_BUILD_TESTS=$2") tool
  local packages=(g++ make cmake python3-venv "${debian_libraries[@]}")
  [[ $2 == OFF ]] || packages+=(libboost-context-dev libgtest-dev librapidcheck-dev libsimde-dev llvm)
  if [[ $1 != release && $1 != debug ]]; then
    probe+=(-DCMAKE_CXX_COMPILER=clang++)
    packages+=(clang libomp-dev)
  fi

  [[ ! -e $conda_prefix/complete ]] || use_conda_prefix
  has_dependencies "${probe[@]}" && return
  if can_use_apt && apt_install "${packages[@]}" && has_dependencies "${probe[@]}"; then return; fi
  if [[ ! -e $conda_prefix/complete ]] && tool=$(conda_tool); then
    say "installing environment.yml from conda-forge into $conda_prefix"
    rm -rf "$conda_prefix"
    "$tool" env create --yes --quiet --prefix "$conda_prefix" --file "$root/environment.yml" >&2 ||
      fail "$tool could not create the environment"
    touch "$conda_prefix/complete"
    use_conda_prefix
    has_dependencies "${probe[@]}" && return
  fi
  tail -n 20 "$root/build/probe.log" >&2
  fail "something that the build needs is missing (see above). Load its module, or put" \
    "micromamba or conda on PATH, or have root run: apt-get install ${packages[*]}"
}

# A compile can take over 1 GiB.
build_jobs() {
  local jobs by_memory
  jobs=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
  by_memory=$(awk '/^MemAvailable/ { print int($2 / 1500000) + 1 }' /proc/meminfo)
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((by_memory < jobs ? by_memory : jobs))}"
}

# build PRESET ON|OFF [CMAKE_ARGUMENT...]
build() {
  local preset=$1 tests=$2 targets=(--target hotloop_installables)
  shift 2
  install_dependencies "$preset" "$tests"
  if [[ $tests == ON ]]; then
    targets=()
    set -- -DHOTLOOP_BUILD_TESTS=ON "$@"
  fi
  (
    cd "$root" &&
      cmake --preset "$preset" --log-level=WARNING "$@" &&
      cmake --build --preset "$preset" --parallel "$(build_jobs)" "${targets[@]}"
  ) >&2 || fail "the build failed"
}

# Prints a Python that has the commands' packages, pytest, ruff and mypy.
development_python() {
  PYTHONPATH=$root/scripts python3 -m hotloop_tools.support.environment \
    "$root/scripts/requirements-dev.txt"
}
