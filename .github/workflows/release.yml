# Publishes what `./run release` makes, when a tag such as v3.0.0 is pushed.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency:
  group: release

jobs:
  ci:
    name: CI
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  release:
    name: Files and image
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: write # for the release and its files
      packages: write # for the image
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      - run: .github/in-debian ./run release
        env:
          PONG_DEFAULT_SERVER: ${{ vars.PONG_DEFAULT_SERVER }}
          PONG_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}

      # A tag that is not the project's version names no file, so it stops here with nothing published.
      - name: Unpack the page
        run: unzip -q "build/release/pong-${GITHUB_REF_NAME#v}-page.zip" -d "$RUNNER_TEMP/page"
      - run: mv "$RUNNER_TEMP"/page/* _site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0

      - name: Push the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=${GITHUB_REF_NAME#v}
          skopeo login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          for tag in "$version" latest; do
            skopeo copy --all --preserve-digests "oci-archive:build/release/pong-server-$version.oci.tar" \
              "docker://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/pong-server:$tag"
          done

      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" build/release/* --verify-tag --title "Pong ${GITHUB_REF_NAME#v}" \
            --notes "See the [changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md)."

  page:
    name: Static page
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write # to publish it
      id-token: write # to prove to Pages where it came from
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
