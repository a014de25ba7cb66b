name: Release

# A tag makes a draft release. Started by hand, this only builds and checks.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v7
        with: { name: sdist, path: dist/* }

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - run: python -m pip install 'cibuildwheel>=3.2,<5'
      - run: python -m cibuildwheel
      - uses: actions/upload-artifact@v7
        with: { name: "wheel-${{ matrix.os }}", path: wheelhouse/*.whl }

  program:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs its builder's glibc or later, so that is the oldest on offer.
        # Windows on ARM runs the x86-64 program, since uharfbuzz has no wheel for it.
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-arm64 }
          - { os: macos-15-intel, name: macos-intel }
          - { os: macos-15, name: macos-apple-silicon }
          - { os: windows-2025, name: windows }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - run: python -m pip install -e '.[app,forms]' -r packaging/requirements.txt
      - run: python -m PyInstaller packaging/bingo.spec
      - run: python packaging/check.py --standalone --compare -- "$PWD"/dist/bingo*
      # A download loses its permission to run, unless it is in an archive.
      - env:
          NAME: bingo-${{ matrix.name }}
        run: |
          mkdir out
          case $RUNNER_OS in
            Windows) mv dist/bingo.exe "out/$NAME.exe" ;;
            macOS) zip -j "out/$NAME.zip" dist/bingo ;;
            Linux) tar -C dist -czf "out/$NAME.tar.gz" bingo ;;
          esac
      - uses: actions/upload-artifact@v7
        with: { name: "program-${{ matrix.name }}", path: out/* }

  release:
    if: github.ref_type == 'tag'
    needs: [sdist, wheel, program]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: files, merge-multiple: true }
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag files/*
