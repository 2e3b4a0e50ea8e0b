# Publishes the phone edition. In the repository's settings, set Pages' source to GitHub Actions.
name: Publish the phone edition

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python scripts/bootstrap.py pocket dist/pocket
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/pocket

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
