#!/usr/bin/env bash
# Makes a stand-in for the official Node image, for a machine that reaches no image registry:
# minimal Debian plus conda-forge's Node. Needs root, debootstrap, micromamba and buildah.
set -euo pipefail

image=localhost/wardian-cis/stand-in-base:24-trixie
container=$(buildah from scratch)
scratch=$(mktemp -d)
trap 'buildah rm "$container" >/dev/null; rm -rf "$scratch"' EXIT
root=$(buildah mount "$container")

debootstrap --variant=minbase trixie "$root" >&2
micromamba create --yes --quiet --prefix "$scratch/node" --relocate-prefix /opt/node \
  --override-channels -c conda-forge nodejs=24 >&2
cp -a "$scratch/node" "$root/opt/node"
ln -s /opt/node/bin/{node,npm} "$root/usr/local/bin/"
(cd "$root" && rm -rf var/cache/apt/* var/lib/apt/lists/* usr/share/{doc,locale,man}/* opt/node/{include,share,conda-meta})
# debootstrap copies these from the machine that it runs on.
truncate --size 0 "$root"/etc/{resolv.conf,hostname}

buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
buildah commit --quiet --format docker "$container" "$image" >&2
echo "$image"
