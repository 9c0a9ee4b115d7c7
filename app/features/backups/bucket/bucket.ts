export const BUCKET_TITLE = "Yedek Kovası";

export const SEND_LABEL = "Şimdi Yedek Gönder";

export const BUCKET_LABELS = {
  address: "Servis adresi (endpoint)",
  bucketName: "Kova adı (bucket)",
  region: "Bölge (region)",
  keyId: "Anahtar kimliği (access key ID)",
  secret: "Gizli anahtar (secret access key)",
};

export type BucketAccess = Record<keyof typeof BUCKET_LABELS, string>;

export const LATEST_BACKUPS_KEPT = 3;
export const MONTHLY_BACKUPS_KEPT = 6;
