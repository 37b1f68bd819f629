#!/bin/sh
# Runs `chimein ARGS...`, with two minutes between starts of the bot.
# Docker restarts at once a container that ran for 10 s, and Discord resets a token after 1,000 logins in a day.
set -eu

spacing_s=120
stamp=$XDG_CACHE_HOME/last-start

if [ "${1:-}" = run ]; then
    wait_s=$(($(stat -c %Y "$stamp" 2>/dev/null || echo 0) + spacing_s - $(date +%s)))
    [ "$wait_s" -le "$spacing_s" ] || wait_s=$spacing_s # the clock was set back
    if [ "$wait_s" -gt 0 ]; then
        trap 'kill -KILL $!; exit 0' TERM INT
        sleep "$wait_s" &
        echo "chimein was started a moment ago. Waiting $wait_s s, to stay within Discord's limit on logins."
        wait $!
    fi
    touch "$stamp"
fi
exec chimein "$@"
