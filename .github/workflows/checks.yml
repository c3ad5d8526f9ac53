# All of .ci/run but the tests that need the public photos and rule cases. pages.yml runs it for main.
name: Checks

on:
  pull_request:
  push:
    branches-ignore: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: node:22-bookworm
    timeout-minutes: 40
    env:
      TILESIGHT_TEST_DATA: none
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # the usual build would fill the disk
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -qq python3-dev python3-venv
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
