origin: italian
first_age: 15
years:
  classe_seconda: Classe seconda
  classe_terza: Classe terza
  classe_quarta: Classe quarta
  classe_quinta: Classe quinta
core: [italian, mathematics, english, history]
themes:
  mathematics: [Matematica, Algebra, Geometria, Complementi di matematica]
  physics: [Fisica, Fisica applicata, Laboratorio di fisica]
  chemistry: [Chimica, Chimica organica, Chimica e laboratorio]
  biology: [Biologia, Scienze biologiche, Anatomia e fisiologia]
  earth_science: [Scienze della Terra, Geologia, Scienze ambientali]
  computing: [Informatica, Programmazione, Tecnologie informatiche]
  technology: [Tecnologia, Robotica, Elettronica]
  technical_drawing: [Disegno tecnico, Disegno geometrico, Geometria descrittiva]
  literature: [Letteratura, Letteratura europea, Letterature comparate]
  english: [Inglese, Lingua inglese, Lingua e cultura inglese]
  spanish: [Spagnolo, Lingua spagnola, Lingua e cultura spagnola]
  french: [Francese, Lingua francese, Lingua e cultura francese]
  german: [Tedesco, Lingua tedesca, Lingua e cultura tedesca]
  italian: [Italiano, Lingua italiana, Lingua e letteratura italiana]
  portuguese: [Portoghese, Lingua portoghese, Lingua e cultura portoghese]
  classics: [Latino, Greco, Lingua e cultura latina]
  history: [Storia, Storia contemporanea, Storia moderna]
  geography: [Geografia, Geografia economica, Geografia umana]
  philosophy: [Filosofia, Storia della filosofia, Logica]
  religion: [Religione, Religione cattolica, Storia delle religioni]
  economics: [Economia, Economia politica, Economia aziendale]
  civics: [Educazione civica, Cittadinanza e Costituzione, Diritto]
  visual_arts: [Storia dell’arte, Discipline pittoriche, Arte e immagine]
  music: [Musica, Storia della musica, Teoria musicale]
  drama: [Teatro, Laboratorio teatrale, Arti sceniche]
  physical_education: [Scienze motorie e sportive, Educazione fisica, Discipline sportive]
blocks:
  sciences: [mathematics, physics, chemistry, biology, earth_science]
  technology: [computing, technology, technical_drawing]
  languages: [literature, english, spanish, french, german, italian, portuguese, classics]
  humanities: [history, geography, philosophy, religion, economics, civics]
  arts: [visual_arts, music, drama]
  sports: [physical_education]
