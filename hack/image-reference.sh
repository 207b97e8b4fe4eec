#!/usr/bin/env bash
# Prints how a release names an image: as given, or by its digest if USE_IMAGE_DIGESTS is true.
set -euo pipefail
image=$1

case ${USE_IMAGE_DIGESTS:-false} in
false) echo "$image" ;;
true) bin/crane digest --full-ref "$image" || { echo "USE_IMAGE_DIGESTS=true needs $image in its registry. Is it pushed?" >&2 && exit 1; } ;;
*) echo "USE_IMAGE_DIGESTS is '$USE_IMAGE_DIGESTS', but must be true or false" >&2 && exit 1 ;;
esac
