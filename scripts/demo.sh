# shellcheck shell=bash
# The whole loop on this machine: publish, serve, install, race, verify. All that it keeps is in
# build/demo/.

DEMO=$(realpath -m "${KERBSIDE_DEMO:-$BUILD/demo}")
BIN=$BUILD/bin
children=()

stop_children() {
    ((${#children[@]})) || return 0
    kill "${children[@]}" 2>/dev/null || true
    wait "${children[@]}" 2>/dev/null || true
}

# A child gets SIGTERM even if this script is killed outright, and does not hold the script's lock.
start_child() {
    setpriv --pdeathsig TERM "$@" 9>&- &
    children+=("$!")
}

demo_notgit() {
    XDG_CONFIG_HOME=$DEMO/keys "$BIN/notgit" -C "$DEMO/release" "$@"
}

publish() {
    say "Publishing"
    stage_release "$DEMO/release"
    [[ -d $DEMO/release/.notgit ]] || demo_notgit init --product kerbside >/dev/null
    demo_notgit commit -m "$(git log -1 --format=%s 2>/dev/null || echo 'A local build')" >&2
}

# start_server PORT: sets SITE, or fails if the daemon could not listen.
start_server() {
    : >"$DEMO/address"
    start_child "$BIN/kerbside-webd" --data "$DEMO/server" --listen "127.0.0.1:$1" \
        --repo "$DEMO/release" --allow-bots >"$DEMO/address" 2>"$DEMO/server.log"
    while kill -0 "${children[-1]}" 2>/dev/null; do
        SITE=$(sed -n 's/^listening on //p' "$DEMO/address")
        [[ -z $SITE ]] || return 0
        sleep 0.02
    done
    unset 'children[-1]'
    return 1
}

# Keeps the last port while it is free, since a login holds only for the address that gave it.
serve() {
    start_server "$(cat "$DEMO/port" 2>/dev/null || echo 0)" || start_server 0 ||
        fail "kerbside-webd did not start: $(cat "$DEMO/server.log")"
    echo "${SITE##*:}" >"$DEMO/port"
    URL=$SITE/kerbside
}

install_game() {
    say "Installing"
    "$BIN/kerbside-update" apply --dir "$DEMO/install" --url "$URL" --key "$(demo_notgit key)" >&2
}

# write_launcher FILE SETTINGS_FOLDER: the installed game, with settings of its own.
write_launcher() {
    printf '#!/usr/bin/env bash\nXDG_DATA_HOME=%q exec %q "$@"\n' "$2" "$DEMO/install/bin/kerbside" >"$1"
    chmod +x "$1"
}

play() {
    start_child "$@"
    wait "${children[-1]}"
}

print_scoreboard() {
    printf '\n%4s  %-24s %6s\n' RANK PLAYER POINTS
    curl --silent --show-error --fail --noproxy '*' "$URL/json/scoreboard" |
        jq -r '.scoreboard[] | [.rank, .player + (if .bot then " (AI)" else "" end), .points] | @tsv' |
        while IFS=$'\t' read -r rank player points; do
            printf '%4s  %-24s %6s\n' "$rank" "$player" "$points"
        done
}

# The autopilot has its own settings, so that its opting in never opts the player in.
race_headless() {
    local game=$DEMO/autopilot/kerbside.sh password=$DEMO/autopilot/password result
    mkdir -p "$DEMO/autopilot"
    write_launcher "$game" "$DEMO/autopilot"
    [[ -s $password ]] || (umask 077 && head -c 18 /dev/urandom | base64 >"$password")
    if ! grep -qsF "\"$URL\"" "$DEMO/autopilot/kerbside/accounts.json"; then
        "$game" account create Autopilot <"$password" >/dev/null 2>&1 ||
            "$game" account login Autopilot <"$password" >/dev/null
    fi
    "$game" account share on >/dev/null
    say "Racing on autopilot"
    play "$game" --headless --json "$@" >"$DEMO/autopilot/result.json"
    result=$DEMO/autopilot/result.json
    jq -r '"\(.track) in \(.car): \(.time_ms / 1000) s, driven by AI. \(.message)"' "$result"
    print_scoreboard
    [[ $(jq -r .status "$result") =~ ^(verified|withheld)$ ]] || fail "the lap was not verified"
}

race_in_window() {
    local game=$DEMO/kerbside
    write_launcher "$game" "$DEMO/player"
    say "Nothing is posted until you create an account under Account, and turn sharing on there"
    play "$game" "$@"
}

# demo [GAME OPTION]...
demo() {
    mkdir -p "$DEMO"
    exec 9>"$DEMO/lock"
    flock --nonblock 9 || fail "another ./run is using $DEMO; stop it first"
    trap stop_children EXIT
    trap 'exit 130' INT
    trap 'exit 143' TERM HUP
    publish
    serve
    install_game
    echo "The site is at $URL/"
    if [[ " $* " == *" --headless "* || -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        race_headless "$@"
    else
        race_in_window "$@"
    fi
}
