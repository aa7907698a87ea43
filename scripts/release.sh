# shellcheck shell=bash
# What leaves the checkout: the folder that players get, and the Debian packages.

# stage_release FOLDER: fills it with the game, and leaves whatever else it has, such as .notgit.
stage_release() {
    rm -rf "${1:?}/bin" "${1:?}/lib" "$1/share"
    mkdir -p "$1/bin"
    cp -p "$BUILD"/bin/{kerbside,kerbside-{update,sim,bake,server}} "$1/bin/"
    cp -pr "$BUILD/lib" "$BUILD/share" LICENSE "$1/"
}

package() {
    say "Packaging"
    mkdir -p "$BUILD/packages"
    rm -f "$BUILD"/packages/*.deb
    (umask 022 && cpack --config "$BUILD/CPackConfig.cmake" >"$BUILD/packages/cpack.log") ||
        fail "cpack failed; see $BUILD/packages/cpack.log"
    stage_release "$BUILD/packages/release"
    ls -d "$BUILD"/packages/*.deb "$BUILD/packages/release"
}
