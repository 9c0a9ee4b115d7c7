import { TERMS_KEPT_DAYS } from "~/features/counts/audience";

/** Markdown, which the server renders, so that it is in no visitor's script. */
export const PRIVACY_TEXT = `
Üyelik istemiyoruz, size çerez bırakmıyoruz ve IP adresinizi saklamıyoruz.

## Neyi Sayıyoruz?

Her gün için ziyaretçi sayısını, oyunların kaç kez açıldığını, reklamların kaç kez görüldüğünü ve \
tıklandığını toplam olarak tutuyoruz. Açılmadığı bildirilen oyunların da yalnızca bildirim sayısını \
saklıyoruz.

Ziyaretlerin hangi siteden ya da etiketli bağlantıdan geldiğini, hangi sayfada başladığını, hangi \
oyunları açtığını, aranan sözcükleri, bulunamayan adresleri ve geniş bir pencereden gelip siteye giremeyenleri de yalnızca günlük \
toplamlar olarak tutuyoruz. E-posta adresine ya da telefon numarasına benzeyen aramaları saklamıyoruz. \
Aranan sözcükler ${TERMS_KEPT_DAYS} gün sonra siteden silinir; daha önce alınmış yedeklerde kalabilir.

Sizi aynı gün iki kez saymamak için IP adresinizden ve tarayıcınızın adından, her gün değişen gizli bir \
anahtarla kısa bir özet üretiyoruz. Bu özetin yanında, son ziyaretinizin nereden geldiği, hangi sayfada \
başladığı ve oyun açıp açmadığınız durur. Aynı tıklamayı, aramayı ya da bulunamayan adresi iki kez \
saymamak, bir reklamı o gün kaç farklı ziyaretçinin gördüğünü bulmak için onlarla birlikte de böyle bir \
özet üretiriz. Reklamveren yalnızca toplamları görür. Özetlerin hepsi ve anahtar gün bitince silinir; sizi \
bir günden ötekine izlemeyiz.

## Telefonunuzda Kalanlar

Son oynadığınız oyunlar, listede kaldığınız yer ve tam ekran reklamı en son ne zaman gördüğünüz \
tarayıcınızda durur; geldiğiniz sayfanın adresi de ziyaretiniz sayılana dek orada bekler. Ana sayfayı \
açtığınızda son oynadığınız oyunların adları, hâlâ sitede olup olmadıklarını öğrenmek için sunucuya \
gönderilir ama kaydedilmez.

Bazı tam ekran reklamlar bir kişiye günde yalnızca belirli sayıda gösterilir. Bunları o gün kaç kez \
gördüğünüzü de tarayıcınız sayar; bu sayı bize gönderilmez ve her gün sıfırdan başlar. Tarayıcınızın site \
verilerini temizleyerek hepsini silebilirsiniz.

## Başka Siteler

Oyunlar, kapak resimleri ve bazı reklam resimleri başka şirketlerin sunucularından yüklenir. Bu şirketler \
IP adresinizi görür ve kendi çerezlerini kullanabilir. Bir reklama dokunduğunuzda reklamverenin sitesine \
gidersiniz; orada onun kuralları geçerlidir.
`;
