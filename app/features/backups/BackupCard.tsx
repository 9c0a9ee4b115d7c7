// Not built yet.
export function BackupCard() {
  return null;
}
