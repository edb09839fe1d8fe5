# Tests the book, and publishes it from the default branch.
# In the repository's settings, choose GitHub Actions as the source for Pages.
name: Book

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      BOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      BOOK_BRANCH: ${{ github.event.repository.default_branch }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Install TiMBL
        run: sudo apt-get update -qq && sudo apt-get install -y -qq timbl
      - name: Build and test
        run: .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html

  publish:
    needs: build
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
