# Copy to .github/workflows/bake.yml. It expects the models in art/, and the package that `cpack`
# made on the runner's Ubuntu release in tools/.
name: Bake foliage
on: [push, pull_request]

permissions:
  contents: read

jobs:
  bake:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - name: Install leafwrap
        run: sudo apt-get update && sudo apt-get install -y ./tools/leafwrap_*.deb
      # With the last run's results in place, only assets that changed are baked.
      - uses: actions/cache@v4
        with:
          path: baked
          key: baked-${{ hashFiles('art/**', 'tools/leafwrap_*.deb') }}
          restore-keys: baked-
      # If you commit baked files instead, run `leafwrap check art` here, and drop the cache.
      - run: leafwrap bake art -o baked --report report.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: baked
          path: |
            baked
            report.json
