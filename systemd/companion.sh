#!/bin/sh
# The `companion` command on an installed Pi. It runs as the service does, on the service's games and settings.

data=/var/lib/companion/data

# As in companion/base/lock.py.
holds_unsaved_moves() {
    flock --nonblock --shared "$data" true && ! flock --nonblock --exclusive "$data" true
} 2>/dev/null

case "${1-} ${2-}" in
*" --help" | *" -h") ;;
"doctor "* | "play "* | "serve "* | "demo "* | "bridge "* | "restore "* | "games re"* | "names rename" | "hw test" | "hw calibrate" | "hw record" | "board teach" | "box check")
    # These need the pins, the speaker or the journal. The game is saved, and the service comes back to it.
    case "$(systemctl is-active companion.service)" in
    active | activating)
        # Once and for all, since `sudo` may want the password again by the time that the service is to be started.
        [ "$(id -u)" = 0 ] || exec sudo "$0" "$@"
        if holds_unsaved_moves; then
            echo "companion: the service has moves that it cannot save, so it is left running. Make room on the card" >&2
            [ "$1" = doctor ] || exit 2
        else
            sudo systemctl stop companion.service || exit
            trap 'sudo systemctl start --no-block companion.service' EXIT
            trap : HUP INT TERM
        fi
        ;;
    esac
    ;;
esac

# The owner may have given the service a sound card of their own choosing.
card=
for setting in $(systemctl show --property=Environment --value companion.service); do
    case "$setting" in ALSA_CARD=*) card=$setting ;; esac
done

sudo -u companion env ${card:+"$card"} \
    COMPANION_CONFIG_DIR=/var/lib/companion/config \
    COMPANION_DATA_DIR=/var/lib/companion/data \
    SDL_AUDIODRIVER=alsa \
    /opt/companion/venv/bin/companion "$@"
