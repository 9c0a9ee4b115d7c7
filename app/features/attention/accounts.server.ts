// The checks of accounts.
import { listAdmins } from "~/features/admins/admins.server";
import { SECOND_STEP_PATH, UNCONFIRMED_CODES } from "~/features/admins/labels";
import { FEW_RECOVERY_CODES, listUnconfirmed } from "~/features/admins/recovery-codes.server";
import { ALARMING_RUN, listExposedAccounts } from "~/features/admins/wrong-codes.server";
import { SCREENS } from "~/lib/http/screens";
import { formatInstant } from "~/lib/input/format";
import type { Concern } from "./concern";

/** The account and the owners get a line each, so that neither can snooze the other's. */
export async function exposedPasswords() {
  return (await listExposedAccounts()).flatMap(({ id, username, at }): Concern[] => {
    const what = `üst üste ${ALARMING_RUN} hatalı doğrulama kodu yazıldı (${formatInstant(at)})`;
    return [
      {
        key: `ownPassword ${id} ${at}`,
        level: "stopped",
        text: `Şifreniz başkasının elinde olabilir: doğru şifrenin ardından ${what}. Şifrenizi hemen değiştirin.`,
        to: SCREENS.account.path,
        onlyFor: id,
      },
      {
        key: `password ${id} ${at}`,
        level: "stopped",
        text: `"${username}" hesabının şifresi başkasının elinde olabilir: doğru şifrenin ardından ${what}. Şifresi hemen değiştirilmeli.`,
        to: SCREENS.accounts.path,
        notFor: id,
      },
    ];
  });
}

export async function recoveryCodes() {
  const unconfirmed = await listUnconfirmed();
  return (await listAdmins()).flatMap(({ id, hasSecondStep, recoveryCodes: left }): Concern[] => {
    const line = { level: "coming", to: SECOND_STEP_PATH, onlyFor: id } as const;
    if (unconfirmed.includes(id))
      return [{ ...line, key: `unconfirmedCodes ${id}`, text: UNCONFIRMED_CODES }];
    if (!hasSecondStep || left > FEW_RECOVERY_CODES) return [];
    const state = left > 0 ? `Yalnızca ${left} kurtarma kodunuz kaldı` : "Kurtarma kodlarınız bitti";
    return [{ ...line, key: `fewCodes ${id}`, text: `${state}; yenilerini alın.` }];
  });
}
