name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    container: python:${{ matrix.python }} # Debian, whose Chromium is a plain package
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
