// Runs deploy/install.sh in a bare Debian with real systemd, nginx and certbot, against Pebble, through a renewal.
// It needs root, Debian's and npm's servers, and ports 80, 443, 3000 and 3080. npm run try:installer -- trixie tries Debian 13.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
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

const NAME = "makara.test";
const OLD_NAME = "eski.test";
const folder = mkdtempSync(join(tmpdir(), "makara-installer-"));
const debian = join(folder, "debian");
const host = (line, cwd = folder) =>
  execFileSync("sh", ["-ec", line], { cwd, encoding: "utf8", stdio: "pipe" });
const children = [];
const start = (program, args, env) =>
  children[
    children.push(spawn(program, args, { cwd: folder, stdio: "ignore", env: { ...process.env, ...env } })) - 1
  ];
const say = (what) => console.log(`✓ ${what}`);

function makeDebian(release) {
  const [debootstrap] = [ensureProgram("debootstrap"), ensureProgram("systemd-nspawn", "systemd-container")];
  host(
    `${debootstrap} --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates ${release} debian`,
  );
  host(`git clone -q ${root} debian/root/makara`);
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

/** The running Node, laid out as nodejs.org has it. */
function offerNode() {
  const [prefix, name] = [
    dirname(dirname(process.execPath)),
    `node-${process.version}-linux-${process.arch}`,
  ];
  const mirror = join(debian, "root/mirror/latest-v24.x");
  host(
    `mkdir -p ${mirror} ${name}/bin ${name}/include ${name}/lib/node_modules && cp -a ${prefix}/include/node ${name}/include/`,
  );
  host(`cp -a ${prefix}/lib/node_modules/npm ${name}/lib/node_modules/ && cd ${name}/bin && cp ${process.execPath} .
    ln -s ../lib/node_modules/npm/bin/npm-cli.js npm && ln -s ../lib/node_modules/npm/bin/npx-cli.js npx`);
  host(`tar -cf - ${name} | gzip -1 > ${mirror}/${name}.tar.gz`);
  writeFileSync(
    join(mirror, "SHASUMS256.txt"),
    `${hash("sha256", readFileSync(join(mirror, `${name}.tar.gz`)))}  ${name}.tar.gz\n`,
  );
}

let init;
const SETTINGS = [
  "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin",
  "HOME=/root",
  "NODEJS_ORG_MIRROR=file:///root/mirror",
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

try {
  makeDebian(process.argv[2] ?? "bookworm");
  offerNode();
  startPebble();
  await boot();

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
} finally {
  // systemd-nspawn shuts its system down when it is told to end.
  await Promise.all(children.map((child) => child.exitCode === null && child.kill() && once(child, "close")));
  rmSync(folder, { recursive: true, force: true });
}
