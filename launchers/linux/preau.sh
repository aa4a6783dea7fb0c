#!/bin/sh
# A double click gives no terminal, which is where Préau shows its address and is stopped.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && command -v x-terminal-emulator >/dev/null; then
  exec x-terminal-emulator -e "$0" "$@"
fi
for python in python3 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" "$(dirname "$0")/../../start.py" "$@" && exit
    python=found
    break
  fi
done
[ "$python" = found ] || echo "Installez Python 3.11 ou plus récent (python.org). / Install Python 3.11 or newer (python.org)."
# Keeps the window open long enough to read why.
[ -t 0 ] && read -r _
exit 1
