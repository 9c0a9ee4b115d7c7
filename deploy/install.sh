#!/bin/sh
# Takes a bare Debian 12 or 13 to Makara on HTTPS. It can be run again after any failure. docs/hosting/deploy.md explains it.
source=$(cd "$(dirname "$0")/.." && pwd)
. "$source/deploy/common.sh"
export DEBIAN_FRONTEND=noninteractive PATH="/usr/local/bin:$PATH"

[ $# -ge 1 ] || fail "Give it the site's name, and then any further names, as in: sh $0 example.com old.example"
[ "$(id -u)" -eq 0 ] || fail "Run this as root."

state=/var/lib/makara
webroot=/var/www/html
# People paste an address from the browser.
asked=$(printf '%s\n' "$@" | sed 's|^[A-Za-z]*://||; s|/.*||' | tr 'A-Z' 'a-z' | awk '!seen[$0]++')
domain=$(echo "$asked" | head -n 1)

# Everything that is wrong is said at once, before anything is changed.
problems=
problem() { problems="$problems
- $1"; }

grep -Eq '^1[23](\.|$)' /etc/debian_version 2>/dev/null && [ -d /run/systemd/system ] ||
  problem "This is not Debian 12 or 13 with systemd. docs/hosting/deploy.md has the steps for other systems."
[ -n "$processor" ] || problem "Node has no build for this processor."

own=" $(hostname -I) "
# Behind a provider's NAT the server doesn't know its public address, and only the certificate's request can tell.
knows_address=$(printf '%s\n' $own | grep -F . | grep -Ev '^(10\.|127\.|169\.254\.|192\.168\.|172\.(1[6-9]|2[0-9]|3[01])\.|100\.(6[4-9]|[7-9][0-9]|1[01][0-9]|12[0-7])\.)' || true)
addresses_of() { getent ahosts "$1" | awk '!seen[$1]++ { print $1 }'; }
is_certified() { openssl x509 -noout -checkhost "$1" -in "/etc/letsencrypt/live/$domain/cert.pem" 2>/dev/null | grep -q 'does match'; }

# Prints nothing if the name is right. One that has its certificate may be behind a CDN by now.
why_not_here() {
  is_certified "$1" && return
  found=$(addresses_of "$1")
  [ -n "$found" ] || echo "$1 has no address. Add an A record for it that points to this server, and wait until it works."
  for address in $found; do
    case "$own" in *" $address "*) continue ;; esac
    case $address in 127.* | ::1) continue ;; esac
    [ -z "$knows_address" ] ||
      echo "$1 points to $address, but this server is $(echo $own). Correct its DNS record. With Cloudflare, turn its proxy off until the site is up."
  done
}

other_sites_of() {
  grep -RlsE "^[^#]*server_name(.*[[:space:]])?$1[[:space:];]" /etc/nginx/sites-enabled /etc/nginx/conf.d | grep -Fvx "$site" || true
}

names=
for name in $asked; do
  if ! echo "$name" | grep -Eq '^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$'; then
    problem "$name is not a domain name. Write Turkish letters in their xn-- form."
    continue
  fi
  cause=$(why_not_here "$name")
  [ -z "$cause" ] || problem "$cause"
  names="$names $name"
  others=$(other_sites_of "$name")
  [ -z "$others" ] || problem "$name already has a site in nginx: $others. Remove that first."
done
# Each name's www comes along if it points here too.
for name in $(printf 'www.%s\n' $names); do
  case "$names " in *" $name "*) continue ;; esac
  is_certified "$name" || [ "$(addresses_of "$name" | sort)" = "$(addresses_of "$domain" | sort)" ] || continue
  [ -n "$(other_sites_of "$name")" ] || names="$names $name"
done

# The name of the program that listens on a port, from the kernel's own tables: a bare Debian may have no ss.
listener_on() {
  for socket in $(awk -v port="$(printf ':%04X$' "$1")" '$4 == "0A" && $2 ~ port { print $10 }' /proc/net/tcp /proc/net/tcp6 2>/dev/null); do
    process=$(find /proc/[0-9]*/fd -lname "socket:\[$socket\]" 2>/dev/null | head -n 1)
    cat "${process%/fd/*}/comm" 2>/dev/null || echo "another program"
    return
  done
}
for port in 80 443 3080 3000; do
  program=$(listener_on $port)
  case $port:$program in
    *: | 80:nginx | 443:nginx) ;;
    3080:nginx) [ -e "$site" ] || problem "Port 3080 is taken by another site in nginx. Makara's own needs it." ;;
    *) [ $port = 3000 ] && systemctl is-active --quiet makara || problem "Port $port is taken by $program. Stop that, or move it to another port." ;;
  esac
done

installed=$(sed -n 's|^PUBLIC_URL=.*://\([a-z0-9.-]*\).*|\1|p' "$state/.env" 2>/dev/null || true)
[ "${installed:-$domain}" = "$domain" ] ||
  problem "Makara already runs here as $installed. Give that name first, or change PUBLIC_URL in $state/.env to move it."

[ "$(megabytes MemTotal)" -ge 430 ] || problem "This server has $(megabytes MemTotal) MB of memory. Makara needs one with 512 MB."
# npm leaves the command there even if it was cut off, so this is written after it has succeeded.
done_mark=/usr/local/lib/makara-installed
if [ ! -e $done_mark ] && ! systemctl is-active --quiet makara; then
  needs_install=yes
  cause=$([ -f "$brought" ] || why_not_build)
  [ -z "$cause" ] || problem "$cause"
  # A Node that is there already may be another site's, so it is not replaced.
  cause=$([ ! -x /usr/local/bin/node ] || why_not_this_node)
  [ -z "$cause" ] || problem "$cause Replace or remove /usr/local/bin/node."
  [ "$(free_disk /usr/local)" -ge 2000 ] || problem "The disk needs 2 GB free."
fi

[ -z "$problems" ] || fail "Nothing was changed. Mend this, and run the same command again:$problems"
work=$(mktemp -d -p /var/tmp)
trap '[ $? -eq 0 ] || echo "install: That step failed. Mend what it says above, and run the same command again." >&2; rm -r "$work"' EXIT

step "Packages"
# A run that was cut off may have left some half installed.
dpkg --configure -a --force-confold
apt-get update -qq
# Another site keeps the nginx that it has. The compilers build SQLite's addon if it can't be downloaded.
apt-get install -y -qq -o Dpkg::Options::=--force-confold --no-install-recommends --no-upgrade $(command -v nginx >/dev/null || echo nginx-light) \
  certbot openssl ca-certificates curl python3 make g++ sudo

# Puts its input in place as Makara's site, unless nginx refuses it. Other sites keep running either way.
put_site() {
  before=$(cat "$site" 2>/dev/null || true)
  if_ipv6 >"$site"
  if ! nginx -t -q; then
    if [ -n "$before" ]; then echo "$before" >"$site"; else rm "$site"; fi
    fail "nginx refuses its configuration with Makara's site in it, so that was taken out again."
  fi
  systemctl enable --quiet --now nginx
  systemctl reload nginx
}

# Before the slow steps, since this is the one that depends most on the outside.
step "A certificate for$names"
mkdir -p $webroot
kept=/etc/nginx/makara-before-$(date +%F-%H%M%S)
[ ! -e "$site" ] || cp "$site" "$kept"
if [ -e "/etc/letsencrypt/live/$domain/cert.pem" ]; then site_text "$source" $names | put_site; else
  echo "server { listen 80;
    listen [::]:80;
    server_name$names; access_log off; location /.well-known/acme-challenge/ { root $webroot; } }" | put_site
fi
certbot certonly --non-interactive --agree-tos --register-unsafely-without-email --keep-until-expiring --renew-with-new-domains \
  --cert-name "$domain" --webroot -w $webroot $(printf ' -d %s' $names) --deploy-hook 'systemctl reload nginx' ||
  fail "No certificate was given. Check that$names point to this server, and that its provider's firewall lets ports 80 and 443 in."

if [ -n "${needs_install:-}" ]; then
  # In /usr/local, because the service sees nobody's home folder.
  if [ ! -x /usr/local/bin/node ]; then
    step "Node"
    find_latest_node $SERVER_LINE || fail "Node could not be downloaded from $node_address."
    download_node "$work/node"
    cause=$(PATH="$work/node/bin:$PATH" && why_not_this_node)
    [ -z "$cause" ] || fail "$cause"
    # The program goes last, since a later run takes it as the sign that Node is whole.
    mv "$work/node/bin/node" /usr/local/bin/node.new
    cp -a "$work/node/bin" "$work/node/lib" "$work/node/include" /usr/local/
    mv /usr/local/bin/node.new /usr/local/bin/node
  fi

  step "Makara. This can take several minutes."
  # If the addon has to be compiled, Node's headers are here already.
  export npm_config_nodedir=/usr/local
  get_package "$work"
  install_package /usr/local
  touch $done_mark
fi

step "The service"
id makara >/dev/null 2>&1 || useradd --system --home-dir $state --shell /usr/sbin/nologin makara
install -d -o makara -g makara -m 700 $state
# The password waits in the file until it has been shown, so that a failure on the way doesn't lose it.
if [ ! -e $state/.env ]; then
  printf 'PUBLIC_URL=https://%s\nTRUST_PROXY=1\n' "$domain" >$state/.env.new
  [ -e $state/db ] || echo "ADMIN_PASSWORD=$(tr -dc a-km-np-z2-9 </dev/urandom | head -c 16)" >>$state/.env.new
  mv $state/.env.new $state/.env
fi
[ -e /etc/systemd/system/makara.service ] || cp "$source/deploy/makara.service" /etc/systemd/system/
systemctl daemon-reload
systemctl enable --quiet --now makara
site_text "$source" $names | put_site
answers_on_https "$domain" 60 || fail "Makara doesn't answer. See why with: journalctl -u makara -n 20"

step "Makara is running"
if cmp -s "$site" "$kept"; then rm "$kept"; elif [ -e "$kept" ]; then echo "nginx's site was written anew. The earlier one is in $kept."; fi
[ -n "${needs_install:-}" ] || echo "Makara itself was installed already. To upgrade it, use deploy/upgrade.sh."
advise_on_line
echo "  Panel:    https://$domain/admin"
password=$(sed -n 's/^ADMIN_PASSWORD=//p' $state/.env)
if [ -n "$password" ]; then
  printf '  Username: admin\n  Password: %s\nThe password is shown only this once.\n' "$password"
  sed -i '/^ADMIN_PASSWORD=/d' $state/.env
else
  echo "The password is as it was. For a new one: cd $state && sudo -u makara makara reset-password"
fi
