#!/bin/sh
# Replaces the globally installed Makara with a package, once that has passed its check. docs/hosting/deploy.md explains it.
set -eu
# The service's user has to read what root installs.
umask 022

fail() {
  echo "upgrade: $1" >&2
  exit 1
}

[ $# -eq 1 ] || fail "Give it the new package, as in ./makara-1.1.0.tgz, or --back for the previous release."

# Side by side on one disk, so that the swap is two renames and needs no room.
lib=$(npm prefix --global)/lib
installed=$lib/node_modules/makara
previous=$lib/makara-previous
aside=$lib/makara-next
next=$aside/lib/node_modules/makara

unit=$(systemctl show makara --value --property FragmentPath)
user=$(systemctl show makara --value --property User)
state=$(systemctl show makara --value --property WorkingDirectory)
[ -n "$unit" ] && [ -d "$installed" ] || fail "Makara is not installed as a service. docs/hosting/deploy.md has the steps."
[ -w "$lib" ] || fail "Run this as root."

exec 9<"$lib"
flock --nonblock 9 || fail "Another upgrade is running."
trap 'rm -rf "$aside" "$unit.new"' EXIT
trap 'exit 1' HUP INT TERM
# A killed run leaves this behind.
rm -rf "$aside"
mkdir "$aside"

# Puts the release in $1 into service, and moves the present one to $2.
swap() {
  cp "$1/deploy/makara.service" "$unit.new"
  # A dropped connection or Ctrl+C must not leave the site stopped.
  trap '' HUP INT TERM
  systemctl stop makara
  mv "$installed" "$2"
  mv "$1" "$installed"
  mv "$unit.new" "$unit"
  systemctl daemon-reload
  systemctl start makara
  trap 'exit 1' HUP INT TERM
}

if [ "$1" = --back ]; then
  [ -d "$previous" ] || fail "No previous release is kept."
  swap "$previous" "$aside/discarded"
  echo "The previous release is back in place. See that it started: journalctl -u makara -n 20"
  exit
fi

untouched="The present release was not touched."
[ -f "$1" ] || fail "There is no file $1."
# An install that filled the disk would stop the running site from counting.
[ "$(df --output=avail -m "$lib" | tail -n 1)" -ge 500 ] || fail "$lib needs 500 MB free. $untouched"

echo "Installing the new release beside the present one. This can take a few minutes."
npm install --global --prefix "$aside" --allow-scripts=better-sqlite3 "$(realpath "$1")" ||
  fail "The new release could not be installed. $untouched"

# Without this shell's variables, which the service doesn't have either.
verdict=$(cd "$state" && runuser -u "$user" -- env -i PATH="$PATH" node "$next/bin/makara.js" check) ||
  fail "The new release failed its check. $untouched"
echo "$verdict"

if diff -r --brief --exclude=node_modules "$installed" "$next" >/dev/null; then
  # A second run with the same package must not cost the way back.
  swap "$next" "$aside/discarded"
else
  rm -rf "$previous"
  swap "$next" "$previous"
fi

curl --silent --fail --output /dev/null --noproxy '*' --max-time 5 \
  --retry 120 --retry-delay 1 --retry-max-time 120 --retry-all-errors "${verdict##* }/healthz" ||
  fail "The new release doesn't answer. See why with: journalctl -u makara -n 20. Go back with: sh $0 --back"
echo "The new release is running."
