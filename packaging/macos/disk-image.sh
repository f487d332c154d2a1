#!/usr/bin/env bash
# Signs an app and packs it. With MACOS_SIGNING_IDENTITY, a Developer ID in the keychain, the image is also
# notarized, for which APPLE_ID, APPLE_TEAM_ID and APPLE_APP_PASSWORD are needed. Without it, signing is ad hoc.
set -euo pipefail
app=${1:?Usage: disk-image.sh APP IMAGE} image=${2:?Usage: disk-image.sh APP IMAGE}
identity=${MACOS_SIGNING_IDENTITY:-}

sign=(codesign --force --sign "${identity:--}")
if [[ -n $identity ]]; then
    : "${APPLE_ID:?}" "${APPLE_TEAM_ID:?}" "${APPLE_APP_PASSWORD:?}"
    # Not when ad hoc: the hardened runtime loads only libraries signed by the same team.
    sign+=(--timestamp --options runtime)
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -a "$app" "$stage/Rimward.app"
app=$stage/Rimward.app
ln -s /Applications "$stage/Applications"

# From the inside out, since a bundle's signature covers those of its parts.
find "$app/Contents/Frameworks" -depth \
    \( -type f \( -name '*.so' -o -name '*.dylib' \) -o -type d -name '*.framework' \) -print0 |
    xargs -0 "${sign[@]}"
"${sign[@]}" --deep "$app"
codesign --verify --deep --strict "$app"

hdiutil create -volname Rimward -srcfolder "$stage" -fs HFS+ -format ULMO -ov "$image"

if [[ -n $identity ]]; then
    codesign --sign "$identity" --timestamp "$image"
    xcrun notarytool submit "$image" --wait \
        --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
    # This fails unless Apple accepted the image.
    xcrun stapler staple "$image"
fi
