export const BUCKET_TITLE = "Uzak Depo";

export const SEND_LABEL = "Şimdi Yedek Gönder";

export const BUCKET_LABELS = {
  address: "Servis Adresi (Endpoint)",
  bucketName: "Depo Adı (Bucket)",
  region: "Bölge (Region)",
  keyId: "Anahtar Kimliği (Access Key ID)",
  secret: "Gizli Anahtar (Secret Access Key)",
};

export type BucketAccess = Record<keyof typeof BUCKET_LABELS, string>;

export const LATEST_BACKUPS_KEPT = 3;
export const MONTHLY_BACKUPS_KEPT = 6;
