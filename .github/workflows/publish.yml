# Checks every change, and publishes the page from main and the Windows zip from a tag.
# In the repository's settings, the source of Pages must be "GitHub Actions".
name: Check and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init --shm-size=1g --privileged # The Debian 13 stage mounts /proc in its root.
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - run: scripts/web
      - run: scripts/windows
      - run: install -D -m 644 build-web/strafelab.html build-web/site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build-web/site
      - uses: actions/upload-artifact@v7
        with:
          name: strafelab-windows
          path: build-windows/strafelab-windows.zip
          if-no-files-found: error

  page:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: strafelab-windows
      - run: gh release create "$GITHUB_REF_NAME" strafelab-windows.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
