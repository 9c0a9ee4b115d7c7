// The texts of 'Yardım', in Markdown. They give no limit or figure, because each screen states its own.
import { SCREENS, screenUrl, type ScreenName } from "~/lib/http/screens";

const link = (name: ScreenName, label = SCREENS[name].title, dialog = "") =>
  `[${label}](${SCREENS[name].path}${dialog})`;

const JOBS = {
  "Eski siteden taşınmak": `
1. WordPress'te Araçlar → Dışa Aktar'ı açıp "Tüm içerik"i indirin. Excel'deki bir oyun listesi de olur.
2. Dosyayı ${link("games", "İçe Aktar", "/import")} ile seçin. Önce ne olacağını görürsünüz; siz onaylamadan hiçbir şey değişmez.
3. Onaylayınca resimler eski siteden kopyalanır. Bu bitmeden eski siteyi kapatmayın.
4. Oyun olmayan sayfalarınızı ${link("pages")} bölümünde, eski adreslerin nereye gittiğini ${link("addresses")} sekmesinde bulursunuz.
5. En son alan adınızı yeni sunucuya yönlendirin.`,

  "Oyun eklemek": `
1. ${link("games", "Oyun Ekle", "/new")} penceresinde **Oyun Seç** ile katalogdan seçin; adı, kapağı ve adresi kendiliğinden dolar. Katalogda olmayan bir oyun için bunları siz yazın.
2. Açıklamayı yazın ya da **AI ile Oluştur** düğmesine basın. Bunun için ${link("ai")} ayarı gerekir.
3. Ana sayfanın üstünde dursun istiyorsanız **Favori** yapın. Favorilerin sırası ${link("popular")} sekmesindedir.

Bütün kataloğu ${link("games", "Toplu Oyun Ekle", "/bulk-add")} ekler. Yanlışlıkla sildiğinizi ${link("trash")} geri getirir.`,

  "Yazı yazmak": `
1. ${link("pages", "Yazı Ekle", "/new")} ile başlığı ve metni yazın. Word'den yapıştırabilir, **Resim** düğmesiyle resim ekleyebilirsiniz.
2. **Önizle** ile ziyaretçilerin ne göreceğine bakıp kaydedin. Hazır değilse **Gizli** yapın.

Bir oyunun ya da ${link("categories", "kategorinin")} yazısı kendi düzenleme penceresinde, ana sayfanınki ${link("site", "Ayarlar")} içinde **Arama motorları** başlığının altındadır.`,

  "Reklam satmak": `
1. ${link("campaigns")} sayfasında **Satılabilecek gösterim** tablosundan o ay ne kadar yeriniz olduğuna bakın.
2. ${link("campaigns", "Kampanya Ekle", "/new")} ile tarihleri, alanları ve ücreti yazın. Bir yeri ya da bir kısmını sattıysanız **Alanın bir payı**, bir sayı sözü verdiyseniz **Belli sayıda gösterim**, söz vermediyseniz **Artan yer** seçin.
3. Kampanyanın sayfasında **Resim Yükle** ile reklamverenin resimlerini ekleyin. **Yayında** yazıyorsa ziyaretçiler görüyordur; görmüyorlarsa nedeni orada yazar.
4. **Reklamveren Bağlantısı** oluşturup gönderin. Reklamveren kendi raporunu oradan izler; ücreti görmez.

Anlaşma uzarsa kampanyayı **Kopyala** ile sonraki aya taşıyın.`,

  "Sabah sayılara bakmak": `
1. ${link("dashboard")} sayfasının üstündeki **Dikkat** listesini okuyun. Her satır, sorunun düzeltileceği yere götürür. Liste yoksa her şey yolundadır.
2. Dünün sayıları aynı sayfadadır. Ziyaretçilerin nereden geldiğini ve ne aradığını ${link("reports")} gösterir.
3. Oradaki **Sonuçsuz aramalar** listesine bakın. Aranan oyun sizde yoksa **Katalogdan Ekle**, başka bir adla varsa **Takma Ad Yap** deyin.

${link("telegram")} bağlarsanız özet her sabah telefonunuza gelir.`,
};

const EMERGENCIES = {
  "Bir oyun açılmıyor": `
1. [Bildirilen ya da bozuk oyunları](${screenUrl("games", { only: "troubled" })}) açın. Oyunu düzenleyip adresinin yanındaki **Dene** ile kendiniz deneyin.
2. Adres yanlışsa düzeltin. Sorun oyunun sağlayıcısındaysa oyunu **Geçici olarak kapalı** yapın: sayfası kalır, ziyaretçilere benzer oyunlar önerilir.
3. Başka oyunlardan da kuşkulanıyorsanız ${link("games", "Bağlantıları Denetle", "/check")} hepsini dener.`,

  "Telefonumu kaybettim": `
1. Girişte uygulamadaki kodun yerine kurtarma kodlarınızdan birini yazın.
2. ${link("account")} sayfasında iki adımlı girişi kapatın; bunun için bir kurtarma kodu daha gerekir. Kayıp telefondaki oturum da kapanır.
3. Yeni telefonunuzla yeniden açın ve yeni kurtarma kodlarını saklayın.

Kurtarma kodlarınız yoksa başka bir site sahibi ${link("accounts")} sekmesinden iki adımlı girişinizi kaldırabilir. Başka site sahibi yoksa sunucuyu kuran kişiden \`makara reset-password\` komutunu çalıştırmasını isteyin.`,

  "Şifrem çalındı": `
1. ${link("account")} sayfasında şifrenizi değiştirin; diğer tüm oturumlarınız kapanır. Giremiyorsanız sunucuyu kuran kişiden \`makara reset-password\` komutunu çalıştırmasını isteyin.
2. İki adımlı girişi açın.
3. ${link("accounts")} sekmesinde tanımadığınız bir hesap varsa kaldırın. ${link("telegram")} sohbetinin ve ${link("backup", "yedek kovasının")} hâlâ sizinki olduğuna bakın.
4. Nelerin değiştiğini ${link("history")} gösterir. Silinenleri ${link("trash")} geri getirir; zarar büyükse ${link("backup", "bir yedeği geri yükleyin")}.`,

  "Sunucu çöktü": `
O gün bu sayfa da açılmaz. Şimdiden ${link("backup")} sekmesinde bir kova bağlayın; kovanın bilgilerini ve bu adımları sunucunun dışında saklayın.

1. Sunucuyu, kiraladığınız firmanın panelinden yeniden başlatın. Makara kendiliğinden açılır.
2. Olmuyorsa Makara'yı yeni bir sunucuya kurdurun ve kurulumun verdiği şifreyle girin.
3. **Yedekler** sekmesinde aynı kovayı bağlayın. **Önceki Kurulum** altındaki en yeni yedekte **Geri Yükle** düğmesine basın.
4. Eski şifrenizle girin. Yapay zekâ ve Telegram anahtarları yedeklere girmez; onları yeniden yazın.`,
};

export const TOPICS = { "Nasıl Yapılır?": JOBS, "Acil Durumlar": EMERGENCIES };
