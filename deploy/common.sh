# What install.sh and upgrade.sh share. They set $source, the folder that has deploy/ in it, and then read this.
set -eu
# The service's user has to read what root installs.
umask 022
export PATH="$PATH:/usr/sbin"

fail() {
  echo "$(basename "$0" .sh): $1" >&2
  exit 1
}
step() { printf '\n== %s\n' "$1"; }
megabytes() { awk -v names="^($1):" '$1 ~ names { sum += $2 } END { print int(sum / 1024) }' /proc/meminfo; }
free_disk() { df --output=avail -m "$1" | tail -n 1; }
version_in() { sed -n 's/^  "version": "\(.*\)",$/\1/p' "$1/package.json"; }

# Node

# The line of Node that a server gets.
SERVER_LINE=24
case $(uname -m) in
  x86_64) processor=x64 ;;
  aarch64) processor=arm64 ;;
  *) processor= ;;
esac

# Prints nothing if the Node on the PATH is one that package.json's "engines" allows. npm has the library that reads those.
why_not_this_node() {
  node -e 'const [npm, file] = process.argv.slice(1), range = require(file).engines.node;
    if (!require("module").createRequire(npm)("semver").satisfies(process.version, range))
      console.log(`Makara does not work on Node ${process.version}. It needs ${range}.`)' \
    "$(realpath "$(command -v npm)")" "$source/package.json" || echo "Node or its npm does not run."
}

# Another line could break other sites that use this Node, and only their owner can know.
advise_on_line() {
  line=$(node -p 'parseInt(process.versions.node)')
  [ "$line" -ge $SERVER_LINE ] ||
    echo "Node stays on line $line. If no other program on this server needs that, move on with: NODE_LINE=$SERVER_LINE sh deploy/upgrade.sh"
}

# Sets $node_sum, $node_file and $node_latest from the list of line $1's latest release, if that can be had.
find_latest_node() {
  node_address=${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/latest-v$1.x
  node_sum=$(curl -fsS --max-time 60 "$node_address/SHASUMS256.txt" | grep "linux-$processor\.tar\.gz$") || return
  node_file=${node_sum##* }
  node_latest=$(echo "$node_file" | cut -d - -f 2)
}

# Unpacks the Node that was found into the new folder $1.
download_node() {
  mkdir "$1"
  curl -fsS --speed-limit 1 --speed-time 60 -o "$1/$node_file" "$node_address/$node_file" ||
    fail "Node could not be downloaded from $node_address."
  (cd "$1" && echo "$node_sum" | sha256sum --check --quiet) || fail "The download of Node doesn't match its checksum."
  tar -xzf "$1/$node_file" -C "$1" --strip-components=1 --no-same-owner
  rm "$1/$node_file"
}

# The package

# Where a package that was made on another computer is looked for.
brought=$source/makara-$(version_in "$source").tgz

why_not_build() {
  free=$(megabytes 'MemAvailable|SwapFree')
  [ "$free" -ge 800 ] ||
    echo "Building Makara needs 800 MB of free memory, and there is $free. Either run \`git pull && npm ci && npm pack\` on another computer, and copy the ${brought##*/} that it makes into $source. Or add swap space:
    fallocate -l 1G /swapfile && chmod 600 /swapfile && mkswap /swapfile && swapon /swapfile"
}

# Whether the package that was brought is made of the clone's present files. Its name alone doesn't tell. $1 is a work folder.
is_brought_current() {
  tar -xzf "$brought" -C "$1" || return
  for path in package.json bin deploy; do diff -r "$source/$path" "$1/package/$path" >/dev/null || return; done
  [ "$(cat "$1/package/build/.sources")" = "$(cd "$source" && node --input-type=module \
    -e 'console.log((await import("./scripts/checkout.js")).sourcesFingerprint())')" ]
}

# Sets $package to a package of the clone: the one that was brought, or else one that is built into the folder $1.
get_package() {
  package=$brought
  if [ -f "$brought" ]; then
    if is_brought_current "$1"; then return; fi
    echo "$brought was made from other files than this clone has now, so it is not used."
  fi
  cause=$(why_not_build)
  [ -z "$cause" ] || fail "$cause"
  (cd "$source" && npm ci --include=dev --no-audit --no-fund && npm pack --silent --pack-destination "$1") ||
    fail "Makara could not be built."
  package=$1/${brought##*/}
}

# Installs $package under the prefix $1.
install_package() {
  npm install --global --prefix "$1" --no-audit --no-fund --allow-scripts=better-sqlite3 "$package" ||
    fail "Makara could not be installed."
}

# nginx

site=${NGINX_SITE:-/etc/nginx/sites-enabled/makara}

if_ipv6() { if [ -e /proc/net/if_inet6 ]; then cat; else grep -Fv '[::]'; fi; }

# nginx's site as the release in $1 has it, for the domain $2 and any further names.
site_text() (
  template=$1/deploy/nginx.conf own=$2
  shift 2
  sed "s|server_name www.example.com |server_name @FURTHER@|; s|example\.com|$own|g; s|@FURTHER@|${*:+$* }|" "$template"
)

# Whether the site of the domain $1 answers through this server's nginx, within $2 more tries.
answers_on_https() {
  curl --silent --fail --insecure --output /dev/null --noproxy '*' --resolve "$1:443:127.0.0.1" --max-time 5 \
    --retry "$2" --retry-delay 1 --retry-all-errors "https://$1/healthz"
}
