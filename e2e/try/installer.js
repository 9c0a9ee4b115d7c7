// Runs deploy/install.sh in a bare Debian with real systemd, nginx and certbot, against Pebble, through a renewal.
// Then it installs the previous release there, upgrades that with deploy/upgrade.sh, and goes back. It tries the last commit.
// It needs root, Debian's and npm's servers, and ports 80, 443, 3000 and 3080. The argument "trixie" tries Debian 13.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../scripts/checkout.js";
import { ensureProgram } from "../../scripts/system-tools.js";
import { documented, offerCompiledAddon } from "../support/installs.js";

const NAME = "makara.test";
const OLD_NAME = "eski.test";
const PREVIOUS_RELEASE = "52f27fa";
const { version: VERSION } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
/** The bare system and what it downloads, kept from one run to the next. */
const cache = join(tmpdir(), "makara-installer-cache");
const folder = mkdtempSync(join(tmpdir(), "makara-installer-"));
const debian = join(folder, "debian");
const host = (line, cwd = folder) =>
  execFileSync("sh", ["-ec", line], { cwd, encoding: "utf8", stdio: "pipe" });
const children = [];
const start = (program, args, env) =>
  children[
    children.push(spawn(program, args, { cwd: folder, stdio: "ignore", env: { ...process.env, ...env } })) - 1
  ];
const say = (what) => console.log(`✓ ${what} (${Math.round(process.uptime())} s)`);

function makeDebian(release) {
  const [debootstrap] = [ensureProgram("debootstrap"), ensureProgram("systemd-nspawn", "systemd-container")];
  host(`mkdir -p ${cache}/apt ${cache}/npm`);
  if (!existsSync(join(cache, release))) {
    host(
      `${debootstrap} --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates ${release} bare`,
    );
    host(`mv bare ${cache}/${release}`);
  }
  host(`cp -a ${cache}/${release} debian && git clone -q ${root} debian/root/makara`);
  writeFileSync(join(debian, "etc/dpkg/dpkg.cfg.d/quick"), "force-unsafe-io\n");
  mkdirSync(join(debian, "root/prebuilds"));
  offerCompiledAddon(join(debian, "root/prebuilds"));
  // This computer may reach the package servers through a certificate authority of its own.
  host(
    "cp -r /usr/local/share/ca-certificates debian/usr/local/share/ && chroot debian update-ca-certificates",
  );
  writeFileSync(
    join(debian, "etc/hosts"),
    `127.0.0.1 localhost ${NAME} www.${NAME} ${OLD_NAME} baska.test\n`,
  );
}

/** Pebble listens on loopback, and finds the names through a stand-in for DNS. */
function startPebble() {
  host(
    `openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out debian/root/pebble.pem`,
  );
  const pebble = {
    listenAddress: "127.0.0.1:14000",
    managementListenAddress: "127.0.0.1:15000",
    httpPort: 80,
    tlsPort: 443,
  };
  writeFileSync(
    join(folder, "pebble.json"),
    JSON.stringify({ pebble: { ...pebble, certificate: "debian/root/pebble.pem", privateKey: "key.pem" } }),
  );
  const off = ["-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv6", ""];
  start("pebble-challtestsrv", [...off, "-dns01", "127.0.0.1:8053", "-management", "127.0.0.1:8055"]);
  const always = { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0", PEBBLE_AUTHZREUSE: "0" };
  start(ensureProgram("pebble"), ["-config", "pebble.json", "-dnsserver", "127.0.0.1:8053"], always);
  mkdirSync(join(debian, "etc/letsencrypt"));
  writeFileSync(join(debian, "etc/letsencrypt/cli.ini"), "server = https://localhost:14000/dir\n");
}

const [LINE, MINOR, PATCH] = process.versions.node.split(".").map(Number);
const EARLIER_NODE = PATCH > 0 ? `${LINE}.${MINOR}.${PATCH - 1}` : `${LINE}.${MINOR - 1}.0`;

/** A mirror of nodejs.org whose latest Node is the running one. Any other `version` is a script that has it give that number. */
function offerNode(mirror, version) {
  const prefix = dirname(dirname(process.execPath));
  const name = `node-v${version}-linux-${process.arch}`;
  const line = join(debian, "root", mirror, "latest-v24.x");
  host(`mkdir -p ${line} ${name}/bin ${name}/include ${name}/lib/node_modules
    [ ${LINE} = 24 ] || ln -s latest-v24.x ${line}/../latest-v${LINE}.x
    cp -a ${prefix}/include/node ${name}/include/ && cp -a ${prefix}/lib/node_modules/npm ${name}/lib/node_modules/
    cd ${name}/bin && ln -s ../lib/node_modules/npm/bin/npm-cli.js npm && ln -s ../lib/node_modules/npm/bin/npx-cli.js npx`);
  // A Node from conda-forge looks for its libraries in ../lib. The system's programs mustn't find them there.
  const libraries = host(`ldd ${process.execPath}`).match(/\/\S+\/bin\/\.\.\/lib\/\S+/g) ?? [];
  for (const library of libraries) host(`cp ${library} ${name}/lib/ && cp ${library} debian/usr/local/lib/`);
  host("rm -f debian/etc/ld.so.conf.d/libc.conf");
  const program = join(folder, name, "bin/node");
  if (version === process.versions.node) host(`cp ${process.execPath} ${program}`);
  else {
    const real = "/usr/local/libexec/node";
    host(`mkdir -p debian${dirname(real)} && cp ${process.execPath} debian${real}`);
    writeFileSync(
      `${debian}${real}-${version}.cjs`,
      `Object.defineProperty(process, "version", { value: "v${version}" });`,
    );
    const script = `[ "$1" != --version ] || exec echo v${version}\nexec ${real} --require ${real}-${version}.cjs "$@"`;
    writeFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  host(
    `tar -cf - ${name} | gzip -1 > ${line}/${name}.tar.gz && cd ${line} && sha256sum *.tar.gz > SHASUMS256.txt`,
  );
}

let init;
const SETTINGS = [
  "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin",
  "HOME=/root",
  "NODEJS_ORG_MIRROR=file:///root/mirror",
  "npm_config_better_sqlite3_local_prebuilds=/root/prebuilds",
  "npm_config_prefer_offline=true",
  "REQUESTS_CA_BUNDLE=/root/pebble.pem",
  "NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt",
  `npm_config_registry=${host("npm config get registry").trim()}`,
];
function inside(line) {
  const command = [
    "-a",
    "-t",
    init,
    "env",
    "-i",
    ...SETTINGS,
    "sh",
    "-c",
    `cd /root/makara; exec 2>&1; ${line}`,
  ];
  const { status, stdout } = spawnSync("nsenter", command, { encoding: "utf8" });
  return { status, stdout };
}
function expectRun(line, wantedStatus, ...patterns) {
  const { status, stdout } = inside(line);
  assert.equal(status, wantedStatus, stdout);
  for (const pattern of patterns) assert.match(stdout, pattern);
  return stdout;
}

async function boot() {
  const { pid } = start("systemd-nspawn", [
    "--register=no",
    "--keep-unit",
    "--resolv-conf=copy-host",
    "--console=passive",
    `--bind=${cache}/apt:/var/cache/apt/archives`,
    `--bind=${cache}/npm:/root/.npm`,
    "-bD",
    debian,
  ]);
  for (
    let tries = 0;
    !init || !/running|degraded/.test(inside("systemctl is-system-running").stdout);
    tries++
  ) {
    assert.ok(tries < 60, "Debian didn't start.");
    await sleep(500);
    init = spawnSync("pgrep", ["-P", String(pid), "-x", "systemd"], { encoding: "utf8" }).stdout.trim();
  }
}

const install = (...names) => `sh deploy/install.sh ${[NAME, ...names].join(" ")}`;
const curl = (args) => expectRun(`curl -sS --cacert /root/root.pem ${args}`, 0);
const serial = () =>
  expectRun(`openssl s_client -connect ${NAME}:443 </dev/null 2>/dev/null | openssl x509 -noout -serial`, 0);

function tryInstalling() {
  const listener = `perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(LocalAddr => "127.0.0.1:3000", Listen => 1); sleep 60'`;
  const small = `sed 's/^MemTotal.*/MemTotal: 470000 kB/; s/^MemAv.*/MemAvailable: 380000 kB/; /^Swap/d' /proc/meminfo >/tmp/small && mount --bind /tmp/small /proc/meminfo`;
  const refused = `${listener} >/dev/null 2>&1 & ${small}; sleep 1; ${install("yok.test")}; status=$?; kill $!; umount /proc/meminfo; exit $status`;
  expectRun(
    refused,
    1,
    /Nothing was changed/,
    /yok\.test has no address/,
    /Port 3000 is taken by perl/,
    /needs 800 MB.*npm pack.*swapon/s,
  );
  assert.ok(!existsSync(join(debian, "etc/nginx")));
  say("It says first what is wrong, and changes nothing.");

  expectRun(`NODEJS_ORG_MIRROR=file:///nowhere ${install()}`, 1, /Node could not be downloaded/);
  expectRun(`NODEJS_ORG_MIRROR=file:///root/crashing ${install()}`, 1, /does not work on Node v24\.20\.0/);
  assert.ok(!existsSync(join(debian, "usr/local/bin/node")));
  const otherSite = "server { listen 80; server_name baska.test; return 200 'another site'; }";
  writeFileSync(join(debian, "etc/nginx/sites-enabled/other"), otherSite);
  const [, password] = /Password: (\w+)/.exec(
    expectRun(install(), 0, /Panel: +https:\/\/makara\.test\/admin/),
  );
  host("curl -sk https://127.0.0.1:15000/roots/0 > debian/root/root.pem");
  const logIn = () =>
    assert.match(
      curl(`-d '${JSON.stringify({ username: "admin", password })}' https://${NAME}/api/auth/login`),
      /"token"/,
    );
  logIn();
  assert.match(curl(`-L http://www.${NAME}/`), /Gates of Olympus/);
  assert.match(curl(`-i http://${NAME}/a?b`), /301.*Location: https:\/\/makara\.test\/a\?b/s);
  assert.equal(curl("http://baska.test/"), "another site");
  assert.doesNotMatch(expectRun("cat /var/lib/makara/.env; journalctl -u makara", 0), new RegExp(password));
  say(
    "After a failure, a second run ends on HTTPS with a password that works, and leaves another site alone.",
  );

  expectRun(install(OLD_NAME), 0, /The password is as it was/);
  assert.match(curl(`-i https://${OLD_NAME}/eski`), /location: https:\/\/makara\.test\/eski/i);
  expectRun(install(), 0, /The earlier one is in/);
  assert.doesNotMatch(expectRun("certbot certificates", 0), /eski/);
  logIn();
  say("Further runs add an old domain and drop it again, and keep the password.");

  // As Cloudflare's "Always Use HTTPS" does: port 80 only redirects.
  const config = join(debian, "etc/nginx/sites-enabled/makara");
  writeFileSync(config, readFileSync(config, "utf8").replace(/^ *listen (\[::\]:)?80;\n/gm, ""));
  appendFileSync(
    config,
    `server { listen 80; server_name ${NAME} www.${NAME} ${OLD_NAME}; return 301 https://$host$request_uri; }`,
  );
  expectRun("systemctl reload nginx && systemctl is-enabled certbot.timer", 0);
  const before = serial();
  expectRun("certbot renew --force-renewal --no-random-sleep-on-renew && sleep 1", 0);
  assert.notEqual(serial(), before);
  say("A renewal whose challenge is sent to port 443 works, and nginx serves the new certificate.");
}

/** Leaves a package of the last commit that passes its check, and then ends after it has migrated the database. */
function makeBrokenPackage() {
  expectRun(
    `npm pack --silent --pack-destination /root && cd /root && tar -xf makara-*.tgz &&
    sed -i '2i if (process.argv[2] === "serve") process.env.PORT = "3080";' package/bin/makara.js &&
    echo '# Broken' | tee -a package/deploy/makara.service >>package/deploy/nginx.conf && tar -czf broken.tgz package`,
    0,
  );
}

/** Removes all of Makara and Node, and has the previous release's own installer set up a site from its own clone. */
function installPreviousRelease() {
  expectRun(
    `systemctl disable --now makara && certbot delete -n --cert-name ${NAME} && apt-get install -y -qq --no-install-recommends git &&
    rm -r /etc/systemd/system/makara.service /etc/nginx/sites-enabled/makara /var/lib/makara /usr/local/bin/* /usr/local/include/* \\
      /usr/local/lib/node_modules /usr/local/lib/makara-* && systemctl reload nginx &&
    cd /root && mv makara origin && git -C origin checkout -qB release ${PREVIOUS_RELEASE} && git clone -q origin makara`,
    0,
  );
  return /Password: (\w+)/.exec(
    expectRun(`NODEJS_ORG_MIRROR=file:///root/earlier ${install(OLD_NAME)}`, 0),
  )[1];
}

function tryUpgrading() {
  const newest = host("git -C debian/root/makara rev-parse HEAD").trim();
  makeBrokenPackage();
  let password = installPreviousRelease();
  function api(path, args = "") {
    const login = JSON.stringify({ username: "admin", password });
    const { token } = JSON.parse(curl(`-f -d '${login}' https://${NAME}/api/auth/login`));
    return JSON.parse(curl(`-f -H 'Authorization: Bearer ${token}' ${args} https://${NAME}/api/${path}`));
  }
  const addPage = (title) => api("pages", `--json '${JSON.stringify({ title, article: "Bir yazı." })}'`);
  const titles = () =>
    api("pages")
      .data.map(({ title }) => title)
      .sort();
  const sql = (query) =>
    expectRun(
      `cd /var/lib/makara && runuser -u makara -- python3 -c 'import sqlite3, sys
database = sqlite3.connect("db/makara.sqlite", isolation_level=None); print(database.execute(sys.argv[1]).fetchall())' "${query.replaceAll('"', '\\"')}"`,
      0,
    );
  const inService = () =>
    expectRun(
      `node --version; sha256sum /usr/local/bin/node /etc/systemd/system/makara.service /etc/nginx/sites-enabled/makara \\
        /usr/local/lib/node_modules/makara/package.json; ls /usr/local/lib | grep makara`,
      0,
    ) + sql("select max(name) from kysely_migration");

  addPage("Önce");
  const { imageUrl } = api(
    "upload/ad",
    "-F image=@/root/origin/e2e/fixtures/format-3/site/uploads/d97cfca4f074b9f7.webp",
  );
  sql(`insert into site_settings values ('aiKey', '{"address":"http://127.0.0.1:9","secret":"anahtar"}')`);
  function expectData(wantedTitles, keysTable) {
    assert.deepEqual(titles(), wantedTitles);
    curl(`-f -o /dev/null https://${NAME}${imageUrl}`);
    assert.match(sql(`select * from ${keysTable}`), /anahtar/);
    for (const name of [OLD_NAME, `www.${NAME}`])
      assert.match(curl(`-i https://${name}/eski`), /location: https:\/\/makara\.test\/eski/i);
    assert.equal(curl("http://baska.test/"), "another site");
  }
  const before = inService();
  assert.ok(before.startsWith(`v${EARLIER_NODE}\n`));
  say(`Release ${PREVIOUS_RELEASE} is installed by its own installer, and has data.`);

  expectRun(`git -C /root/origin reset -q --hard ${newest} && git pull -q`, 0);
  expectRun(
    `cp -a /root/mirror /root/forged && echo >>$(ls /root/forged/latest-v24.x/*.gz) &&
    NODEJS_ORG_MIRROR=file:///root/forged sh deploy/upgrade.sh`,
    1,
    /doesn't match its checksum.*was not touched/s,
  );
  expectRun("sh deploy/upgrade.sh /root/broken.tgz", 1, /doesn't answer.*1\.0\.0 is serving again/s);
  expectRun("journalctl -u makara", 0, /database upgraded/);
  assert.equal(inService(), before);
  expectData(["Önce"], "site_settings");
  say(
    "A release that migrates and then ends gives way to the old one, with its Node, unit, site and database.",
  );

  expectRun(
    `cp /root/broken.tgz makara-${VERSION}.tgz && cd /root/origin && sed -i '2i echo The newer script' deploy/upgrade.sh &&
    git -c user.name=A -c user.email=a@${NAME} commit -qam Newer`,
    0,
  );
  const upgrade = documented("cd ~/makara && sh deploy/upgrade.sh");
  expectRun(upgrade, 0, /The newer script/, /so it is not used/, new RegExp(`Makara ${VERSION} is running`));
  assert.equal(expectRun("makara --version; node --version", 0), `${VERSION}\n${process.version}\n`);
  expectRun("journalctl -u makara", 0, new RegExp(`Makara ${VERSION} is listening`));
  expectRun("cat /etc/nginx/sites-enabled/makara", 0, /attachment_id/);
  expectData(["Önce"], "service_keys");
  say("With no argument it fetches, passes over a stale package, and renews Makara, Node and nginx's site.");

  assert.doesNotMatch(
    expectRun(`npm pack --silent && mv node_modules /root/unused && ${upgrade}`, 0),
    /not used/,
  );
  assert.ok(!existsSync(join(debian, "root/makara/node_modules")));
  say("A second run takes a package that fits the clone, and builds nothing.");

  addPage("Sonra");
  sql(
    "insert into admins (id, username, password_hash, role) select 'w', 'yazar', password_hash, 'writer' from admins",
  );
  password = /Password: (\S+)/.exec(
    expectRun("cd /var/lib/makara && sudo -u makara makara reset-password", 0),
  )[1];
  const back = documented("sh deploy/upgrade.sh --back");
  const upgraded = inService();
  expectRun(`echo | ${back}`, 1, /Everything since then leaves the site.*was not touched/s);
  const kept = "/usr/local/lib/makara-previous/makara.service";
  expectRun(`sed -i 's/makara serve/makara wrong/' ${kept} && echo evet | ${back}`, 1, /is serving again/);
  assert.equal(inService(), upgraded);
  expectData(["Sonra", "Önce"], "service_keys");
  say("Going back changes nothing without a yes, or if the previous release doesn't answer.");

  const output = expectRun(
    `sed -i 's/makara wrong/makara serve/' ${kept} && echo evet | ${back}`,
    0,
    /1\.0\.0 is running again/,
  );
  assert.equal(inService(), before);
  expectData(["Önce"], "site_settings");
  assert.equal(sql("select username from admins"), "[('admin',)]\n");
  expectRun(`tar -xzOf ${/is kept in (\S+)/.exec(output)[1]} manifest.json`, 0, /"pages": 2/);
  expectRun(back, 1, /No previous release/);
  say(
    "Going back undoes the migration, keeps the keys and the newer password, and leaves a backup of what it replaced.",
  );
}

try {
  makeDebian(process.argv[2] ?? "bookworm");
  offerNode("mirror", process.versions.node);
  offerNode("earlier", EARLIER_NODE);
  offerNode("crashing", "24.20.0");
  startPebble();
  await boot();
  tryInstalling();
  tryUpgrading();
} finally {
  // systemd-nspawn shuts its system down when it is told to end.
  await Promise.all(children.map((child) => child.exitCode === null && child.kill() && once(child, "close")));
  rmSync(folder, { recursive: true, force: true });
}
