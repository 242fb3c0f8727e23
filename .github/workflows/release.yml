name: release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag names the version
        if: github.ref_type == 'tag'
        run: grep -qxF "__version__ = \"${GITHUB_REF_NAME#v}\"" python/blokus_fast/_version.py

  # The sdist and the wheels for x86-64 Linux and Windows, by the toolchains that were tested.
  wheels:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: PYTHON_VERSION=${{ matrix.python }} .ci/wheels dist linux windows wine
      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.python }}
          path: dist/*

  native-wheels:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.os }}
          path: wheelhouse/*.whl

  c:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          cmake -S . -B build -DBLOKUS_PYTHON=OFF
          cmake --build build --parallel
          cmake --install build --prefix blokus-fast
          tar -czf blokus-fast-c-${{ matrix.os }}.tar.gz blokus-fast
      - uses: actions/upload-artifact@v4
        with:
          name: c-${{ matrix.os }}
          path: blokus-fast-c-*.tar.gz

  javascript:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: js/build package && npm pack ./package
      - uses: actions/upload-artifact@v4
        with:
          name: javascript
          path: blokus-fast-*.tgz
