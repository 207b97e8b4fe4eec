name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: make ${{ matrix.targets }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        targets:
          - lint vet
          - verify-generated verify-compatibility
          - test test-monitoring
          - test-drills
          - dist
    steps:
      - uses: actions/checkout@v5
        with:
          # Earlier releases' CRDs are read from history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - uses: mamba-org/setup-micromamba@v2
        if: startsWith(matrix.targets, 'test')
      - run: make ${{ matrix.targets }}
