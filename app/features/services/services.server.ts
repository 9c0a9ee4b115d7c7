// The settings and keys of other services: the AI service, Telegram and the bucket. A key is never shown again, is
// given out only for the address that it was typed for, and is in no log, history, draft or backup.
import type * as z from "zod";
import { db } from "~db/store";
import type { Tables } from "~db/tables";
import { requireOwner } from "~/features/admins/admins.server";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { AppError, fieldError } from "~/lib/http/errors";
import { differences, validate } from "~/lib/input/validation.server";
import { parseStored } from "~/lib/runtime/stored.server";

/** What is particular to one service. */
export interface Service<Settings extends object> {
  name: Tables["services"]["name"];
  title: string;
  /** The key's field in the form, and in history. */
  keyField: { name: string; label: string };
  /** Checks the settings when they are read. Its defaults are those of a service that has never been saved. */
  storedSchema: z.ZodType<Settings>;
  /** Checks the form, and separates its key from its settings. */
  formSchema: z.ZodType<{ key: string; settings: Partial<Settings> }>;
  /** Where the key is sent. */
  addressOf(settings: Settings): string;
  /** The fields that history shows. */
  historyOf(settings: Settings): Record<string, string>;
  /** What the environment sets. It overrides the panel, and is never stored. */
  fixed?(): { key?: string; settings: Partial<Settings> };
}

/** A service's form as it was sent. */
export interface TypedService {
  /** Empty means the key that is stored. */
  key: string;
  /** The fields as they were on the screen. */
  values: object;
  /** Only the fields that this person changed, so that a stale tab undoes nobody's change. */
  changesTo(stored: object): object;
}

/** A service's rows. A service that was restored from a backup has settings and no key. */
interface Stored<Settings> {
  settings?: Settings;
  key?: { address: string; secret: string };
}

async function readStored<Settings extends object>(
  { name, storedSchema }: Service<Settings>,
  reader = db,
): Promise<Stored<Settings>> {
  const row = await reader.selectFrom("services").selectAll().where("name", "=", name).executeTakeFirst();
  const key = await reader
    .selectFrom("service_keys")
    .select(["address", "secret"])
    .where("name", "=", name)
    .executeTakeFirst();
  return { settings: row && parseStored(name, storedSchema, row.settings), key };
}

const orDefaults = <Settings extends object>(service: Service<Settings>, settings?: Settings) =>
  settings ?? service.storedSchema.parse({});

/** What is stored, with the environment over it. This is the only place where a key is given out. */
function inEffect<Settings extends object>(service: Service<Settings>, stored: Stored<Settings>) {
  const fixed = service.fixed?.();
  const settings: Settings = { ...orDefaults(service, stored.settings), ...fixed?.settings };
  const ownKey = stored.key?.address === service.addressOf(settings) ? stored.key.secret : undefined;
  return { settings, key: fixed?.key ?? ownKey, isSaved: stored.settings !== undefined };
}

/** For the code that calls the service. A screen uses `describeService`. */
export const loadService = async <Settings extends object>(service: Service<Settings>, reader = db) =>
  inEffect(service, await readStored(service, reader));

/** All that a screen may know of a service. */
export async function describeService<Settings extends object>(service: Service<Settings>) {
  const { settings, key, isSaved } = await loadService(service);
  const fixed = service.fixed?.();
  const fixedFields = Object.keys(fixed?.settings ?? {});
  if (fixed?.key) fixedFields.push(service.keyField.name);
  return { settings, isSaved, hasKey: key !== undefined, fixedFields };
}

/** What a save of the form would store, and the settings and key that would then be used. */
function merge<Settings extends object>(
  service: Service<Settings>,
  before: Stored<Settings>,
  typed: TypedService,
) {
  const { name: keyName, label: keyLabel } = service.keyField;
  const fixed = service.fixed?.();
  const saved = orDefaults(service, before.settings);
  const current = inEffect(service, before);

  function withFields(fields: object) {
    const editable = Object.entries(fields).filter(([name]) => !(name in (fixed?.settings ?? {})));
    const input = { ...saved, ...Object.fromEntries(editable), [keyName]: fixed?.key ? "" : typed.key };
    const { key, settings } = validate(service.formSchema, input);
    const merged: Settings = { ...saved, ...settings };
    return { settings: merged, secret: key, address: service.addressOf({ ...merged, ...fixed?.settings }) };
  }

  const { settings, secret, address } = withFields(typed.changesTo(current.settings));
  // The key was typed for the address on the screen, and must not go to one that a colleague has saved since.
  if (secret && withFields(typed.values).address !== address)
    throw new AppError(
      "conflict",
      "Siz düzenlerken başkası servisin adresini değiştirdi. Sayfayı yenileyip anahtarı yeniden yazın",
    );

  const stored = { settings, key: secret ? { address, secret } : before.key };
  const after = inEffect(service, stored);
  if (!after.key) {
    const advice = current.key ? ". Adres değiştiği için anahtarı yeniden yazın" : "";
    throw fieldError(keyName, `${keyLabel} gerekli${advice}`);
  }
  return { stored, used: { settings: after.settings, key: after.key } };
}

/** Gives `attempt` exactly what a save of the form would use, and saves nothing. */
export async function tryService<Settings extends object, Result>(
  actor: Actor,
  service: Service<Settings>,
  typed: TypedService,
  attempt: (used: { settings: Settings; key: string }) => Promise<Result>,
) {
  requireOwner(actor);
  return attempt(merge(service, await readStored(service), typed).used);
}

/** Writes a service's rows, and returns whether history shows a change. Of a key it says only that it changed. */
async function store<Settings extends object>(
  { writer, record }: Change,
  service: Service<Settings>,
  edit: (before: Stored<Settings>) => Stored<Settings>,
) {
  const { name, title, keyField } = service;
  const before = await readStored(service, writer);
  const { settings, key } = edit(before);
  await writer.deleteFrom("services").where("name", "=", name).execute();
  await writer.deleteFrom("service_keys").where("name", "=", name).execute();
  if (settings)
    await writer
      .insertInto("services")
      .values({ name, settings: JSON.stringify(settings) })
      .execute();
  if (key)
    await writer
      .insertInto("service_keys")
      .values({ name, ...key })
      .execute();

  const from = service.historyOf(orDefaults(service, before.settings));
  const to = differences(from, service.historyOf(orDefaults(service, settings)));
  if (key?.secret !== before.key?.secret || key?.address !== before.key?.address) {
    from[keyField.name] = before.key ? "eski anahtar" : "";
    to[keyField.name] = key ? "yeni anahtar" : "";
  }
  if (Object.keys(to).length === 0) return false;
  record({ kind: "site", id: "site", name: `${title} ayarı`, action: "changed", from, to, invalidates: [] });
  return true;
}

async function storeAsOwner<Settings extends object>(
  actor: Actor,
  service: Service<Settings>,
  edit: (before: Stored<Settings>) => Stored<Settings>,
) {
  requireOwner(actor);
  return change(actor, (transaction) => store(transaction, service, edit));
}

/** Returns whether anything changed. `complete` adds the settings that the form has no field for. */
export const saveService = <Settings extends object>(
  actor: Actor,
  service: Service<Settings>,
  typed: TypedService,
  complete = (settings: Settings) => settings,
) =>
  storeAsOwner(actor, service, (before) => {
    const { settings, key } = merge(service, before, typed).stored;
    return { settings: complete(settings), key };
  });

export const removeService = <Settings extends object>(actor: Actor, service: Service<Settings>) =>
  storeAsOwner(actor, service, () => ({}));

export const removeServiceKey = <Settings extends object>(actor: Actor, service: Service<Settings>) =>
  storeAsOwner(actor, service, ({ settings }) => ({ settings }));

/** For a change that doesn't come from the form. It does nothing to a service that has never been saved. */
export const updateService = <Settings extends object>(
  transaction: Change,
  service: Service<Settings>,
  update: (settings: Settings) => Settings,
) => store(transaction, service, ({ settings, key }) => ({ settings: settings && update(settings), key }));
