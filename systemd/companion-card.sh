#!/bin/sh
# `companion card` puts this on the boot partition. cloud-init runs it with --now. firstrun.sh reboots after it.
cp /boot/firmware/companion/companion-card.service /etc/systemd/system/
chmod 644 /etc/systemd/system/companion-card.service
systemctl enable companion-card.service
sync
[ "${1-}" != --now ] || systemctl start --no-block companion-card.service
