# A tag such as v1.2.3 publishes that version. PyPI and npm must list this workflow as a trusted publisher.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      # The binary runs on no older glibc than the one that it was built with, so this is not the newest Debian.
      image: rust:1.95-bookworm
      # buildah mounts file systems.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends buildah busybox jq python3-venv
          python3 -m venv /opt/python
          /opt/python/bin/pip install 'maturin~=1.17'
          echo /opt/python/bin >>"$GITHUB_PATH"
          git config --global --add safe.directory '*'
      - run: packaging/build
      - name: Check that every package has the tag's version
        run: |
          for file in target/dist/*; do
            [[ $file == *-"${GITHUB_REF_NAME#v}"[-.]* ]] || { echo "$file is not $GITHUB_REF_NAME" && exit 1; }
          done
      - run: packaging/check target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Gather the files, with one copy of each client
        run: |
          mkdir dist wheels
          for folder in built/*; do cp "$folder"/* dist; done
          cp dist/*.whl wheels
          cd dist && sha256sum albumd* >SHA256SUMS
      - name: Publish the wheels
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
          skip-existing: true
      - name: Publish the image
        run: |
          buildah login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          buildah manifest create albumd
          for image in dist/*.image.tar; do buildah manifest add albumd "docker-archive:$image"; done
          buildah manifest push --all --format v2s2 albumd "docker://ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}"
      # The package names no repository, which npm's provenance would require.
      - name: Publish the TypeScript client
        run: npm publish --provenance=false ./dist/*.tgz
      - name: Publish the release
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes dist/*
