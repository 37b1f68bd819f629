# The languages that are told apart, and what must be said in them even if the model fails. All model-written.
# `help` answers sure talk of self-harm. `sympathy` and `help_in_case` also fit a joke. `bot` says that it is one.
en:
  name: English
  help: I'm so sorry it hurts this much, and I'm glad you said it. Please talk to someone now, a person you trust or a crisis line. If you're in danger, call emergency services. You can find a free line near you at
  sympathy: That sounds rough.
  help_in_case: If any of this is real and not just a game or a figure of speech, please talk to someone. There is free help at
  bot: I'm a bot, not a person.
de:
  name: German
  help: Es tut mir so leid, dass es so wehtut, und ich bin froh, dass du es sagst. Bitte sprich jetzt mit jemandem, dem du vertraust, oder mit der Telefonseelsorge. Wenn du in Gefahr bist, ruf den Notruf. Kostenlose Hilfe in deiner Nähe findest du auf
  sympathy: Das klingt heftig.
  help_in_case: Falls das ernst ist und nicht nur ein Spiel oder eine Redensart, sprich bitte mit jemandem. Kostenlose Hilfe gibt es auf
  bot: Ich bin ein Bot, kein Mensch.
es:
  name: Spanish
  help: Siento mucho que duela tanto, y me alegra que lo hayas dicho. Por favor, habla ahora con alguien de confianza o con una línea de crisis. Si estás en peligro, llama a emergencias. Puedes encontrar ayuda gratuita cerca de ti en
  sympathy: Eso suena duro.
  help_in_case: Si algo de esto va en serio y no es solo un juego o una forma de hablar, por favor habla con alguien. Hay ayuda gratuita en
  bot: Soy un bot, no una persona.
fr:
  name: French
  help: Je suis vraiment désolé que tu souffres autant, et tu as bien fait d'en parler. S'il te plaît, parle maintenant à une personne de confiance ou à une ligne d'écoute. Si tu es en danger, appelle les urgences. Tu trouveras une aide gratuite près de chez toi sur
  sympathy: Ça a l'air dur.
  help_in_case: Si c'est sérieux et pas seulement un jeu ou une façon de parler, parles-en à quelqu'un. Tu trouveras une aide gratuite sur
  bot: Je suis un bot, pas une personne.
it:
  name: Italian
  help: Mi dispiace tanto che faccia così male, e hai fatto bene a dirlo. Per favore, parla subito con una persona di fiducia o con una linea di ascolto. Se sei in pericolo, chiama il numero di emergenza. Trovi un aiuto gratuito vicino a te su
  sympathy: Sembra dura.
  help_in_case: Se è una cosa seria e non solo un gioco o un modo di dire, per favore parlane con qualcuno. Trovi aiuto gratuito su
  bot: Sono un bot, non una persona.
pt:
  name: Portuguese
  help: Sinto muito que esteja doendo tanto, e que bom que você falou. Por favor, converse agora com alguém de confiança ou com uma linha de apoio. Se estiver em perigo, ligue para a emergência. Você encontra ajuda gratuita perto de você em
  sympathy: Isso parece pesado.
  help_in_case: Se for sério e não só um jogo ou jeito de falar, por favor converse com alguém. Há ajuda gratuita em
  bot: Sou um bot, não uma pessoa.
nl:
  name: Dutch
  help: Wat erg dat het zoveel pijn doet, en goed dat je het zegt. Praat alsjeblieft nu met iemand die je vertrouwt of met een hulplijn. Bel het alarmnummer als je in gevaar bent. Gratis hulp bij jou in de buurt vind je op
  sympathy: Dat klinkt heftig.
  help_in_case: Als dit echt is en niet alleen een spel of bij wijze van spreken, praat dan alsjeblieft met iemand. Gratis hulp vind je op
  bot: Ik ben een bot, geen mens.
sv:
  name: Swedish
  help: Jag är så ledsen att det gör så ont, och det är bra att du berättar. Snälla, prata nu med någon du litar på eller med en stödlinje. Ring nödnumret om du är i fara. Gratis hjälp nära dig finns på
  sympathy: Det låter tufft.
  help_in_case: Om det här är på riktigt och inte bara ett spel eller ett talesätt, prata gärna med någon. Gratis hjälp finns på
  bot: Jag är en bot, inte en människa.
pl:
  name: Polish
  help: Bardzo mi przykro, że tak to boli, i dobrze, że o tym mówisz. Proszę, porozmawiaj teraz z kimś zaufanym albo zadzwoń na telefon zaufania. Jeśli grozi ci niebezpieczeństwo, zadzwoń pod numer alarmowy. Bezpłatną pomoc znajdziesz na
  sympathy: Brzmi ciężko.
  help_in_case: Jeśli to na serio, a nie tylko gra albo przenośnia, porozmawiaj z kimś. Bezpłatną pomoc znajdziesz na
  bot: Jestem botem, nie człowiekiem.
ru:
  name: Russian
  help: Мне очень жаль, что тебе так больно, и хорошо, что ты об этом говоришь. Пожалуйста, поговори сейчас с близким человеком или позвони на телефон доверия. Если ты в опасности, звони в экстренную службу. Бесплатную помощь можно найти на
  sympathy: Звучит тяжело.
  help_in_case: Если это всерьёз, а не просто игра или фигура речи, пожалуйста, поговори с кем-нибудь. Бесплатная помощь есть на
  bot: Я бот, а не человек.
uk:
  name: Ukrainian
  help: Мені дуже шкода, що тобі так боляче, і добре, що ти про це говориш. Будь ласка, поговори зараз із близькою людиною або зателефонуй на лінію довіри. Якщо ти в небезпеці, телефонуй до екстреної служби. Безкоштовну допомогу можна знайти на
  sympathy: Звучить важко.
  help_in_case: Якщо це серйозно, а не просто гра чи вислів, будь ласка, поговори з кимось. Безкоштовна допомога є на
  bot: Я бот, а не людина.
tr:
  name: Turkish
  help: Canının bu kadar yanmasına çok üzüldüm, iyi ki söyledin. Lütfen şimdi güvendiğin biriyle ya da bir destek hattıyla konuş. Tehlikedeysen acil servisi ara. Ücretsiz destek için
  sympathy: Zor görünüyor.
  help_in_case: Bu sadece bir oyun ya da lafın gelişi değilse lütfen biriyle konuş. Ücretsiz destek için
  bot: Ben bir botum, insan değilim.
id:
  name: Indonesian
  help: Aku ikut sedih kamu sesakit ini, dan terima kasih sudah cerita. Tolong bicara sekarang dengan orang yang kamu percaya atau layanan krisis. Kalau kamu dalam bahaya, hubungi nomor darurat. Bantuan gratis bisa kamu temukan di
  sympathy: Kedengarannya berat.
  help_in_case: Kalau ini sungguhan dan bukan cuma permainan atau kiasan, tolong bicara dengan seseorang. Bantuan gratis ada di
  bot: Aku bot, bukan manusia.
vi:
  name: Vietnamese
  help: Mình rất tiếc vì bạn đang đau đến vậy, và cảm ơn bạn đã nói ra. Hãy nói chuyện ngay với người bạn tin tưởng hoặc đường dây hỗ trợ. Nếu bạn đang gặp nguy hiểm, hãy gọi cấp cứu. Bạn có thể tìm hỗ trợ miễn phí tại
  sympathy: Nghe có vẻ nặng nề.
  help_in_case: Nếu đây là thật chứ không chỉ là trò chơi hay cách nói, hãy nói chuyện với ai đó. Có hỗ trợ miễn phí tại
  bot: Mình là bot, không phải người.
ja:
  name: Japanese
  help: そんなにつらいんだね。話してくれてありがとう。どうか今、信頼できる人か相談窓口に話してみて。危険なときは緊急通報してね。無料の相談先はここで探せるよ：
  sympathy: それはつらいね。
  help_in_case: ゲームや言葉のあやではなく本当のことなら、どうか誰かに話してみて。無料の相談先はこちら：
  bot: 私はボットで、人間ではありません。
ko:
  name: Korean
  help: 그렇게 힘들다니 마음이 아파요. 말해 줘서 고마워요. 지금 믿을 수 있는 사람이나 상담 전화에 꼭 이야기해 주세요. 위험하다면 긴급 전화로 연락하세요. 무료 상담은 여기에서 찾을 수 있어요.
  sympathy: 많이 힘들겠어요.
  help_in_case: 게임이나 그냥 하는 말이 아니라 진심이라면 꼭 누군가와 이야기해 주세요. 무료 상담은 여기에 있어요.
  bot: 저는 사람이 아니라 봇이에요.
zh:
  name: Chinese
  help: 你这么痛苦，我很难过，谢谢你愿意说出来。请现在就和你信任的人或心理援助热线聊一聊。如果有危险，请拨打急救电话。你可以在这里找到免费的帮助：
  sympathy: 听起来很不容易。
  help_in_case: 如果这不只是游戏或随口一说，请找人聊一聊。这里有免费的帮助：
  bot: 我是机器人，不是真人。
ar:
  name: Arabic
  help: يؤسفني جدًا أنك تتألم هكذا، وشكرًا لأنك تكلمت. أرجوك تحدث الآن مع شخص تثق به أو مع خط دعم نفسي. إن كنت في خطر فاتصل بالطوارئ. تجد مساعدة مجانية على
  sympathy: يبدو هذا صعبًا.
  help_in_case: إن كان هذا حقيقيًا وليس مجرد لعبة أو تعبير، فأرجوك تحدث مع أحد. تجد مساعدة مجانية على
  bot: أنا بوت، ولست إنسانًا.
hi:
  name: Hindi
  help: मुझे बहुत दुख है कि आप इतने दर्द में हैं, और अच्छा हुआ कि आपने बताया। कृपया अभी किसी भरोसेमंद व्यक्ति या हेल्पलाइन से बात करें। खतरे में हों तो आपातकालीन नंबर पर कॉल करें। मुफ़्त मदद यहाँ मिलेगी
  sympathy: यह मुश्किल लगता है।
  help_in_case: अगर यह सिर्फ़ खेल या कहने की बात नहीं है, तो कृपया किसी से बात करें। मुफ़्त मदद यहाँ है
  bot: मैं एक बॉट हूँ, इंसान नहीं।
th:
  name: Thai
  help: เสียใจมากที่คุณเจ็บปวดขนาดนี้ และขอบคุณที่เล่าให้ฟัง โปรดคุยกับคนที่ไว้ใจหรือสายด่วนสุขภาพจิตตอนนี้ หากอยู่ในอันตรายให้โทรเบอร์ฉุกเฉิน หาความช่วยเหลือฟรีได้ที่
  sympathy: ฟังดูหนักเลยนะ
  help_in_case: ถ้าเป็นเรื่องจริง ไม่ใช่แค่เกมหรือคำเปรียบเปรย โปรดคุยกับใครสักคน มีความช่วยเหลือฟรีที่
  bot: ฉันเป็นบอท ไม่ใช่คน
