# A tag such as v1.2.3 publishes that version. Each step is safe to repeat, so after a failure, re-run the failed job.
#
# npm trusts a workflow only for a package that exists, so the first release stops there, with nothing published. Then:
# 1. Download that run's artifacts. Publish the .tgz with `npm publish`, and the wheels with `twine upload`.
# 2. List this workflow, with the environment `release`, as the trusted publisher of albumd on npm, and of albumd and
#    albumd-server on PyPI.
# 3. Re-run the failed job, and make the image public in its package's settings on GitHub.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      options: --init --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends python3-pip python3-venv
          rustup component add clippy rustfmt
          git config --global --add safe.directory '*'
      - run: .ci/run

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
      - name: Name the repository, which npm compares with the publisher's
        working-directory: clients/typescript
        run: |
          npm pkg set repository.type=git repository.directory=clients/typescript \
            "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: packaging/build
      # packaging/check compares the other packages with the program.
      - name: Check that the program has the tag's version
        run: diff <(target/release/albumd --version) - <<<"albumd ${GITHUB_REF_NAME#v}"
      - run: packaging/check target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist
          overwrite: true

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
      packages: write
    env:
      GH_REPO: ${{ github.repository }}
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
      - name: Publish the TypeScript client
        run: |
          [[ $(npm view "albumd@${GITHUB_REF_NAME#v}" version) ]] || npm publish ./dist/*.tgz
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
      - name: Publish the release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*
          gh release edit "$GITHUB_REF_NAME" --draft=false
