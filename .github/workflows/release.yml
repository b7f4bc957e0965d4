# Pushing a tag such as v1.2.3 tests it, publishes a release and moves v1 to it.
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

concurrency:
  group: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Check that the tag is the package's version
        run: test "$TAG" = "v$(jq -r .version package.json)"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
      - name: Move the major tag, unless this patches an older release
        run: |
          major="${TAG%%.*}"
          newest="$(git tag --list "$major.*" --sort=-version:refname | grep -m1 -E '^v[0-9]+\.[0-9]+\.[0-9]+$')"
          if [ "$newest" = "$TAG" ]; then
            git push --force origin "HEAD:refs/tags/$major"
          fi
