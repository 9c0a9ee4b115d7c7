// What upgrade.sh does to the copy of the database that it keeps for the way back.
import { createRequire } from "node:module";

const [release, task, path, presentPath] = process.argv.slice(2);
const Sqlite = createRequire(`${release}/`)("better-sqlite3");
const copy = new Sqlite(path, { fileMustExist: true });
const columnsOf = (table) => copy.prepare("select name from pragma_table_info(?, 'main')").pluck().all(table);

const TASKS = {
  /** The copy stays until the next upgrade, and sessions and visitors' traces must not. */
  "forget-visitors": () =>
    copy.exec("delete from visitor_salts; delete from visitor_hashes; delete from sessions; vacuum"),

  /** A restore takes these from the database that it replaces, so that no old password, account or link comes back. */
  "carry-access"() {
    if (columnsOf("revocations").length === 0) return;
    const columns = columnsOf("admins").join();
    copy.prepare("attach ? as present").run(presentPath);
    // An account whose role the earlier release lacks is left out, and then counts as removed.
    copy.exec(`
      delete from main.admins;
      insert or ignore into main.admins (${columns}) select ${columns} from present.admins;
      insert or ignore into main.revocations (revoked)
        select revoked from present.revocations union select id from present.admins except select id from main.admins`);
  },
};

TASKS[task]();
copy.close();
