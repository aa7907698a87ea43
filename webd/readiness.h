/* Telling systemd that the daemon is serving, so that `systemctl start` waits until then. */
#pragma once

/* Does nothing unless $NOTIFY_SOCKET is set. */
void readiness_announce(void);
