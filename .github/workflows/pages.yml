# Publishes the students' site, and not the teacher's.
# First set Settings > Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # The build checks all that it finds here, so an older cache is safe to start from.
      - uses: actions/cache@v4
        with:
          path: |
            build/outputs
            build/runtime
          key: site-${{ github.sha }}
          restore-keys: site-
      - run: make site PYTHON=python
      - name: Publish only a site that can check exercises
        run: test -f site/assets/python/runtime.js
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
