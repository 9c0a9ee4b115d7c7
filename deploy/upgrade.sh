#!/bin/sh
# Brings an installed Makara, its Node and nginx's site up to date, or takes them back. docs/hosting/deploy.md explains it.
#
# Everything that is to go into service is first gathered in one folder: makara/, makara.service, and perhaps node/ and site.
# Its parts then trade places with those in service, which leaves the way back in that folder.
source=$(cd "$(dirname "$0")/.." && pwd)
. "$source/deploy/common.sh"

NODE_PARTS="bin/node include/node lib/node_modules/npm"
UNDER_WAY="Another upgrade is under way."

# Gets the new release's script to do the work. Every release's takes a package as its argument.
hand_over() {
  export MAKARA_HANDED_OVER=1
  if [ $# -eq 0 ]; then
    [ -e "$source/.git" ] || fail "$source is no clone of Makara. Run this in the clone, or give it a package."
    # An upgrade that is building in this clone holds the lock.
    exec 8<"$source"
    flock --nonblock 8 || fail "$UNDER_WAY"
    step "Fetching the latest release"
    git -C "$source" pull --ff-only --no-stat || fail "The latest release could not be fetched. Nothing was changed."
    exec sh "$source/deploy/upgrade.sh"
  fi
  [ -f "$1" ] || fail "There is no file $1."
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  tar -xzf "$1" -C "$work" package/deploy package/package.json || fail "$1 is not a package of Makara."
  sh "$work/package/deploy/upgrade.sh" "$(realpath "$1")"
}

find_service() {
  prefix=$(npm prefix --global)
  # Side by side on one disk, so that trading places is a few renames and needs no room.
  installed=$prefix/lib/node_modules/makara
  previous=$prefix/lib/makara-previous
  aside=$prefix/lib/makara-next
  unit=$(systemctl show makara --value --property FragmentPath)
  user=$(systemctl show makara --value --property User)
  state=$(systemctl show makara --value --property WorkingDirectory)
  [ -n "$unit" ] && [ -d "$installed" ] || fail "Makara is not installed as a service. docs/hosting/deploy.md has the steps."
  [ -w "$prefix/lib" ] || fail "Run this as root."

  exec 9<"$prefix/lib"
  flock --nonblock 9 || fail "$UNDER_WAY"
  traded='' stopped='' database_copy='' pictures_backup='' address='' domain=''
  outcome="The present release was not touched."
  trap clean_up EXIT
  trap 'exit 1' HUP INT TERM
  # A killed run leaves this behind.
  rm -rf "$aside"
  mkdir "$aside"
}

# Without this shell's variables, which the service doesn't have either. Node would end at Ctrl+C even while this ignores it.
as_service() { (cd "$state" && setsid --wait runuser -u "$user" -- env -i PATH="$PATH" "$@"); }
makara() { as_service node "$installed/bin/makara.js" "$@"; }

# Has the release that is gathered in $1 try the site's data, on its own Node. Sets $verdict and $address.
check() {
  verdict=$(PATH="$1/node/bin:$PATH" && as_service node "$1/makara/bin/makara.js" check) ||
    fail "That release failed its check."
  echo "$verdict"
  address=${verdict##* }
}

# Node

# Downloads a newer Node into $1 if there is one, and puts it first on the PATH, so that the addon is built for it.
gather_node() {
  present=$(node --version)
  line=${NODE_LINE:-$(echo "$present" | tr -d v | cut -d . -f 1)}
  if [ "$prefix" != /usr/local ] || [ "$(realpath "$(command -v node)")" != /usr/local/bin/node ]; then
    advice="Node $present is not in /usr/local, so whatever installed it has to update it."
  else
    is_own_node=yes
    [ ! -d "$prefix/include/node" ] || export npm_config_nodedir="$prefix"
    if ! find_latest_node "$line"; then
      advice="Node was not updated, because $node_address could not be read. Run this again later."
    elif [ "$(printf '%s\n' "$present" "$node_latest" | sort -V | tail -n 1)" != "$present" ]; then
      download_node "$1"
      cause=$(PATH="$1/bin:$PATH" && why_not_this_node)
      if [ -z "$cause" ]; then export PATH="$1/bin:$PATH" npm_config_nodedir="$1"; else
        echo "The latest Node is left out. $cause"
        rm -r "$1"
      fi
    fi
  fi
  cause=$(why_not_this_node)
  [ -z "$cause" ] || fail "$cause"
  echo "The new release will run on Node $(node --version)."
}

# nginx

names_in() { sed -n 's/^ *server_name \([^;]*\);.*/\1/p' "$1" | tr ' ' '\n' | grep '^[a-z0-9*].*\.' | awk '!seen[$0]++'; }

# Sets $domain, if nginx has a site that was made from deploy/nginx.conf.
find_domain() {
  [ -f "$site" ] || return 0
  site=$(realpath "$site")
  domain=$(sed -n 's|^ *ssl_certificate /etc/letsencrypt/live/\(.*\)/fullchain.pem;|\1|p' "$site" | head -n 1)
  names_in "$site" | grep -Fqx "$domain" || domain=
  [ -n "$domain" ] || return 0
  systemctl is-active --quiet nginx || fail "nginx is not running. Start it with: systemctl start nginx"
}

# The site of the release in $1, with the present names and Makara's address.
renewed_site() (
  set -f
  site_text "$1" "$domain" $(names_in "$site" | grep -Fvx "$domain") | if_ipv6 |
    sed "s|server 127.0.0.1:3000;|server ${address#*//};|"
)

# The database. The service's user reads and writes it, so that root follows no link in that user's folder.

# Copies the stopped service's database into the new folder $1. Unlike a backup, this has the keys of other services.
copy_database() {
  mkdir -m 700 "$1"
  for suffix in '' -wal; do
    [ ! -e "$database$suffix" ] || as_service cat "$database$suffix" >"$1/copy$suffix"
  done
}

put_database() {
  # Both files are whole before either is in place, so a full disk changes nothing.
  for suffix in '' -wal; do
    [ -e "$1/copy$suffix" ] || continue
    as_service sh -c 'umask 077 && cat >"$1" && sync "$1"' - "$database.new$suffix" <"$1/copy$suffix" ||
      { as_service rm -f "$database.new" "$database.new-wal" && return 1; }
  done
  as_service rm -f "$database-wal" "$database-shm" && as_service mv "$database.new" "$database" || return
  [ ! -e "$1/copy-wal" ] || as_service mv "$database.new-wal" "$database-wal"
}

# Fails unless both disks have room for $1 copies of the site's data, beside what the service needs to go on.
require_room() {
  needed=$(($1 * $(as_service du -smc --exclude=backups "$state" "${database%/*}" | tail -n 1 | cut -f 1) + 256))
  for folder in "$aside" "${database%/*}"; do
    [ "$(free_disk "$folder")" -ge "$needed" ] || fail "$folder needs $needed MB of free disk."
  done
}

edit_copy() { node "$source/deploy/database-copy.js" "$installed" "$@"; }

# Restores the backup $1 over a database that `put_database` has put there, from which the restore takes keys and accounts.
restore() {
  restored=$(makara restore "$1") || return
  # What it set aside is that same database, and the pictures that are in another backup already.
  set_aside=$(echo "$restored" | sed -n 's/^What it replaced is kept in //p')
  [ -z "$set_aside" ] || as_service rm -r "$set_aside"
}

# Trading places

exchange() {
  mv "$1" "$2.out" || return
  mv "$2" "$1" || { mv "$2.out" "$1" && return 1; }
  mv "$2.out" "$2"
}

# Like `exchange`, and notes it for `clean_up`, the latest first.
trade() {
  exchange "$1" "$2" || fail "$1 could not be replaced."
  traded="$1|$2
$traded"
}

# Stops the service, if nginx takes the site that is gathered in $1.
stop_for() {
  # A dropped connection or Ctrl+C must not leave the site stopped.
  trap '' HUP INT TERM PIPE
  if [ -f "$1/site" ]; then
    trade "$site" "$1/site"
    nginx -t -q || fail "nginx refuses that release's site."
  fi
  stopped=yes
  systemctl stop makara
}

swap_with() {
  trade "$installed" "$1/makara"
  trade "$unit" "$1/makara.service"
  [ -d "$1/node" ] || return 0
  for part in $NODE_PARTS; do
    [ -e "$prefix/$part" ] || mkdir -p "$prefix/$part"
    trade "$prefix/$part" "$1/node/$part"
  done
}

# Fails as soon as the service ends. A large database gets five minutes for its migration.
start_and_wait() {
  systemctl daemon-reload && systemctl start makara || return
  [ -z "$domain" ] || systemctl reload nginx || return
  process=$(systemctl show makara --value --property MainPID)
  deadline=$(($(date +%s) + 300))
  until curl --silent --fail --output /dev/null --noproxy '*' --max-time 5 "$address/healthz"; do
    [ "$process" -ne 0 ] && [ "$(systemctl show makara --value --property MainPID)" = "$process" ] || return
    [ "$(date +%s)" -lt $deadline ] || return
    sleep 0.5
  done
  [ -z "$domain" ] || answers_on_https "$domain" 5 ||
    { echo "Makara answers, but not through nginx. See why in /var/log/nginx/error.log" >&2 && return 1; }
}

# However the script ends before its work is done, the release that it found goes back into service.
clean_up() {
  status=$?
  set +e
  trap '' HUP INT TERM PIPE
  [ -z "$stopped" ] || systemctl stop makara
  printf %s "$traded" | while IFS='|' read -r one other; do exchange "$one" "$other"; done
  if [ -n "$stopped" ]; then
    is_data_back=yes
    { [ -z "$database_copy" ] || put_database "$database_copy"; } &&
      { [ -z "$pictures_backup" ] || restore "$pictures_backup"; } || is_data_back=
    if start_and_wait; then
      trouble="is serving, but its data could not be put back as it was"
      [ -z "$is_data_back" ] || trouble=
    else
      trouble="was put back, but doesn't answer either. See why with: journalctl -u makara -n 20"
    fi
    if [ -z "$trouble" ]; then
      outcome="Makara $(version_in "$installed") is serving again, with its data as it was."
    else
      # Out of the next run's way, since it may hold the only copy of the database.
      rescued=$aside-$(date +%F-%H%M%S)
      mv "$aside" "$rescued"
      outcome="Makara $(version_in "$installed") $trouble
This run's files, with any copy of the database, are kept in $rescued"
    fi
  fi
  rm -rf "$aside"
  [ $status -eq 0 ] || echo "$outcome" >&2
  exit $status
}

keep_the_change() { traded='' stopped='' outcome="The change was made, but tidying up after it failed."; }

upgrade() {
  find_service
  # An install that filled the disk would stop the running site from counting.
  needed=$([ $# -eq 1 ] && echo 800 || echo 1500)
  [ "$(free_disk "$aside")" -ge "$needed" ] || fail "$prefix needs $needed MB of free disk."
  next=$aside/next advice='' is_own_node='' service_path=$PATH
  mkdir "$next"

  step "Node"
  gather_node "$next/node"

  step "Installing the new release beside the present one. This can take several minutes."
  if [ $# -eq 1 ]; then package=$(realpath "$1"); else get_package "$aside"; fi
  install_package "$aside"
  mv "$aside/lib/node_modules/makara" "$next/makara"
  cp "$next/makara/deploy/makara.service" "$next/"
  PATH=$service_path

  step "Checking it"
  check "$next"
  database=$(echo "$verdict" | sed -n 's/^It would migrate //p')
  backup=$(echo "$verdict" | sed -n 's/^It would first write a backup to //p')
  [ -z "$database" ] || require_room 3
  find_domain
  was_edited=
  if [ -n "$domain" ]; then
    renewed_site "$next/makara" >"$next/site"
    renewed_site "$installed" | cmp -s - "$site" || was_edited=/etc/nginx/makara-before-$(date +%F-%H%M%S)
    [ -z "$was_edited" ] || cp "$site" "$was_edited"
  fi

  step "Starting it"
  stop_for "$next"
  if [ -n "$database" ]; then
    copy_database "$next/database"
    database_copy=$next/database
    printf '%s\n' "$database" "$backup" "$address" >"$next/migration"
  fi
  swap_with "$next"
  start_and_wait || fail "The new release doesn't answer. See why with: journalctl -u makara -n 40"
  keep_the_change

  if [ -z "$database" ] && diff -r --brief --exclude=node_modules "$installed" "$next/makara" >/dev/null; then
    # A second run with the same release must not cost the way back, nor the Node that it needs.
    [ ! -d "$next/node" ] || [ ! -d "$previous" ] || [ -d "$previous/node" ] || mv "$next/node" "$previous/"
  else
    rm -rf "$previous"
    mv "$next" "$previous"
    [ -z "$database" ] || edit_copy forget-visitors "$previous/database/copy" ||
      echo "The copy in $previous/database still has today's visitors."
  fi
  step "Makara $(version_in "$installed") is running, on Node $(node --version)"
  [ -n "$domain" ] || echo "No site of Makara's own making is in $site, so nginx was left as it is."
  [ -z "$was_edited" ] || echo "nginx's site was written anew. The earlier one is in $was_edited."
  [ -z "$advice" ] || echo "$advice"
  [ -z "$is_own_node" ] || advise_on_line
}

ask_to_lose_data() {
  made=$(as_service tar -xzOf "$backup" --occurrence manifest.json | sed -n 's/^ *"createdAt": "\(.*\)",$/\1/p')
  [ -n "$made" ] || fail "The previous release needs its database from $backup, which is gone or damaged."
  echo "The upgrade migrated the database, so going back returns the site to its backup of $(TZ=TRT-3 date -d "$made" '+%d.%m.%Y %H:%M'), Turkish time."
  echo "Everything since then leaves the site: games, pages, ads, pictures, counts, and changes to settings and keys."
  echo "Accounts and passwords stay as they are now, except that an account is removed if the previous release lacks its role."
  echo "A backup of the site as it is now is kept, which only the newer release can restore."
  printf 'Type "evet" or "yes" to go back: '
  read -r answer || true
  case $answer in [Ee]vet | EVET | [Yy]es | YES) ;; *) fail "That was no yes." ;; esac
}

go_back() {
  find_service
  [ -d "$previous/makara" ] || fail "No previous release is kept."

  database=
  if [ -f "$previous/migration" ]; then
    { read -r database && read -r backup && read -r address; } <"$previous/migration"
    require_room 5
    ask_to_lose_data
  else
    check "$previous"
  fi
  find_domain
  if [ -z "$domain" ]; then rm -f "$previous/site"; elif [ "$(names_in "$site")" != "$(names_in "$previous/site" 2>/dev/null)" ]; then
    renewed_site "$previous/makara" >"$previous/site"
  fi

  stop_for "$previous"
  if [ -n "$database" ]; then
    replaced=${backup%/*}/replaced-$(date -u +%FT%H-%M-%S-000Z).tar.gz
    makara backup "$replaced" >/dev/null || fail "The site as it is now could not be backed up."
    copy_database "$aside/database"
    cp -a "$previous/database" "$aside/earlier-database"
    edit_copy carry-access "$aside/earlier-database/copy" "$aside/database/copy"
    put_database "$aside/earlier-database" || fail "The earlier database could not be put in place."
    database_copy=$aside/database
  fi
  swap_with "$previous"
  if [ -n "$database" ]; then
    pictures_backup=$replaced
    restore "$backup" || fail "The previous release could not restore $backup."
    verdict=$(makara check) || fail "The previous release failed its check."
    address=${verdict##* }
  fi
  start_and_wait || fail "The previous release doesn't answer. See why with: journalctl -u makara -n 40"
  keep_the_change
  rm -rf "$previous"
  step "Makara $(version_in "$installed") is running again, on Node $(node --version)"
  [ -z "$database" ] || echo "The site as it was before going back is kept in $replaced"
}

# The shell reads all of this before it runs any of it, so git may replace the file meanwhile.
{
  case "$#:${1:-}" in
    1:--back) go_back ;;
    0: | 1:[!-]*) if [ -n "${MAKARA_HANDED_OVER:-}" ]; then upgrade "$@"; else hand_over "$@"; fi ;;
    *) fail "Give it nothing for the latest release, a package such as ./${brought##*/}, or --back for the previous release." ;;
  esac
  exit
}
